import { defineConfig } from '@playwright/test';
import config from '../../playwright.config';

export default defineConfig({
  ...config,
  testDir: '.',
  outputDir: '../results',
  workers: 1,
  projects: [
    { name: 'pages', testMatch: ['docsImages.ts', 'overviewImages.ts'] },
    { name: 'actions', testMatch: 'actionImages.ts', dependencies: ['pages'] },
  ],
});
