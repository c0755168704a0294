const { createConfigForRole } = require('@backstage/cli/config/eslint-factory');

// Packages have their own configuration, on top of this one.
const { ignorePatterns, overrides, ...tooling } = createConfigForRole(
  __dirname,
  'cli',
);

module.exports = {
  root: true,
  ignorePatterns: [...ignorePatterns, 'coverage', 'e2e-tests/results'],
  overrides: [
    {
      files: ['scripts/**', 'e2e-tests/**', 'playwright.config.ts'],
      ...tooling,
      overrides,
    },
    {
      files: ['*.ts', '*.tsx'],
      excludedFiles: ['*.test.*', '**/__testUtils__/**'],
      rules: { '@typescript-eslint/no-explicit-any': 'error' },
    },
  ],
};
