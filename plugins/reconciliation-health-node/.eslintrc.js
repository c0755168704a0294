const lintLayers = require('../../scripts/lintLayers');

const layers = [
  'extensions',
  'connection',
  'read',
  'access',
  'logs',
  'plan',
  'watch',
  'client',
  'setup',
  '.',
];

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  overrides: lintLayers(__dirname, layers),
});
