const lintLayers = require('../../scripts/lintLayers');

const layers = [
  'util',
  'config',
  'database',
  'metrics',
  'clusters',
  'entities',
  'access',
  'scan/autoscalers',
  'scan/logs',
  'scan/retained',
  'scan/hubs',
  'scan/incidents',
  'scan',
  'health',
  'incidents/summary',
  'notifications',
  'overview',
  'silences',
  'history',
  'operations/store',
  'operations/reading',
  'operations/planning',
  'operations/executor/run',
  'operations/executor/steps',
  'operations/executor/wayBack',
  'operations/executor',
  'operations',
  'incidents',
  'service/mcp',
  'service',
  '.',
];

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  overrides: lintLayers(__dirname, layers),
});
