const lintLayers = require('../../scripts/lintLayers');
const { dependencies } = require('./package.json');

const allowedImport = `/^(\\.|(${Object.keys(dependencies).join('|')})$)/`;
const impurities = [
  `:matches(ImportDeclaration, ExportAllDeclaration, ExportNamedDeclaration[source]):not([source.value=${allowedImport}])`,
  'ImportExpression',
  'CallExpression[callee.name=/^(fetch|require|setTimeout|setInterval)$/]',
  'MemberExpression[object.name=/^(process|console|globalThis)$/]',
  'MemberExpression[object.name="Date"][property.name="now"]',
  'NewExpression[callee.name="Date"][arguments.length=0]',
].map(selector => ({
  selector,
  message: 'The engine does no I/O. Pass what it needs as an argument.',
}));

const clockReads = [
  'BinaryExpression > Identifier[name="now"]',
  'BinaryExpression > MemberExpression[property.name="now"]',
  ':matches(NewExpression[callee.name="Date"], CallExpression[callee.object.name="Math"]) > :matches(Identifier[name="now"], MemberExpression[property.name="now"])',
].map(selector => ({
  selector,
  message:
    'Compare with the clock through model/util/time, or a live evaluation will not know when to look again.',
}));

const layers = [
  'model',
  'model/tracking',
  'model/util/redaction',
  'model/util',
  'cluster/fields',
  'cluster/kinds/core',
  'cluster/kinds/workloads',
  'cluster/kinds/storage',
  'cluster/kinds/serving',
  'cluster/kinds/flux',
  'cluster/kinds/argo',
  'cluster/kinds',
  'cluster/operators',
  'cluster/graph',
  'cluster/snapshot',
  'cluster/serving',
  'cluster/health/conventions',
  'cluster/health/gitops',
  'cluster/health',
  'cluster/changes',
  'cluster',
  'diagnose/rule',
  'diagnose/scheduling',
  'diagnose/refusals',
  'diagnose/impact',
  'diagnose/pods',
  'diagnose/deletion',
  'diagnose/workloads',
  'diagnose/serving',
  'diagnose/jobs',
  'diagnose/autoscalers',
  'diagnose/releases',
  'diagnose/plainHelm',
  'diagnose/zombies',
  'diagnose/gitops',
  'diagnose/operators',
  'diagnose/hubs',
  'diagnose',
  'report/privacy',
  'report',
  'report/incidents',
  'report/runtime',
  'live',
  'access',
  'plan/draft',
  'plan/removal',
  'plan/data',
  'plan/guards',
  'plan/component',
  'plan/waking',
  'plan/rollout',
  'plan/waits',
  'plan/trial',
  'plan/actions',
  'plan',
  'setup',
  'manual',
  '.',
];

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  rules: {
    // A kind's reader and the type of its objects share a name. The compiler catches real clashes.
    '@typescript-eslint/no-redeclare': 'off',
  },
  overrides: [
    {
      files: ['*.ts'],
      excludedFiles: ['*.test.ts', '**/__testUtils__/**'],
      rules: { 'no-restricted-syntax': ['error', ...impurities] },
    },
    {
      files: ['src/{cluster,diagnose,report}/**/*.ts'],
      excludedFiles: ['*.test.ts'],
      rules: {
        'no-restricted-syntax': ['error', ...impurities, ...clockReads],
      },
    },
    ...lintLayers(__dirname, layers),
  ],
});
