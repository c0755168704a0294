const lintLayers = require('../../scripts/lintLayers');

const layers = [
  'util',
  'faults',
  'kube',
  'tools',
  'git',
  'controlPlane',
  'standIns/runtime',
  'standIns/nodes',
  'standIns/volumes',
  'standIns/metrics',
  'standIns/argo',
  'standIns/platform',
  'standIns/flux',
  'standIns/flux/sources',
  'standIns/flux/helm',
  'standIns/flux/kustomize',
  'standIns',
  'realControllers',
  'supervisor',
  'scenarios',
  'lab',
  'cli',
  '.',
];

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  overrides: lintLayers(__dirname, layers),
});
