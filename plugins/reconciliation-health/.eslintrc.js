const lintLayers = require('../../scripts/lintLayers');

const layers = [
  'routing',
  'api',
  'components/common',
  'actions',
  'health',
  'overview',
  'components/reference',
  'components/status',
  'components/actions',
  'components/plan',
  'components/scaffolder',
  'components/silences',
  'components/findings',
  'components/deletion',
  'components/summaries',
  'components/autoscalers',
  'components/operations',
  'components/history',
  'components/runtime',
  'components/host',
  'components/retained',
  'components/overview',
  'components/setup',
  'components/incidents',
  'components/maintenance',
  'components',
  '.',
];

module.exports = require('../../scripts/browserLintConfig')(__dirname, {
  overrides: lintLayers(__dirname, layers),
});
