const lintLayers = require('../../scripts/lintLayers');

const layers = ['output', 'input', 'commands', '.'];

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  // The sibling packages are built in, so they are devDependencies. build.js checks the rest.
  rules: { '@backstage/no-undeclared-imports': 'off' },
  overrides: lintLayers(__dirname, layers),
});
