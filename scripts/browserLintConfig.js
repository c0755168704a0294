const createConfig = require('@backstage/cli/config/eslint-factory');

/** For a package whose code runs in the browser. */
module.exports = (packageDir, extraConfig) =>
  createConfig(packageDir, {
    ...extraConfig,
    restrictedImportPatterns: [
      '**/*-backend*',
      '**/*-node',
      '@backstage/backend-*',
      '@kubernetes/*',
      'node:*',
    ],
  });
