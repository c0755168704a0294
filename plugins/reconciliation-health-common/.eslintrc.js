module.exports = require('../../scripts/browserLintConfig')(__dirname);
