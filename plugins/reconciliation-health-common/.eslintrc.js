const lintLayers = require('../../scripts/lintLayers');

const layers = ['.'];

module.exports = require('../../scripts/browserLintConfig')(__dirname, {
  overrides: lintLayers(__dirname, layers),
});
