const lintLayers = require('../../scripts/lintLayers');

const layers = ['access', 'text', 'operations', 'wait', 'actions', '.'];

module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  overrides: lintLayers(__dirname, layers),
});
