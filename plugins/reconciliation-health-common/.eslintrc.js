module.exports = require('@backstage/cli/config/eslint-factory')(__dirname, {
  // This code runs in the browser.
  restrictedImportPatterns: [
    '**/*-backend*',
    '**/*-node',
    '@backstage/backend-*',
    '@kubernetes/*',
    'node:*',
  ],
});
