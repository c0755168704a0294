import { defineConfig } from '@playwright/test';
import config from '../../playwright.config';

export default defineConfig({
  ...config,
  testDir: '.',
  outputDir: '../results',
  projects: [
    { name: 'pages', testMatch: ['docsImages.ts', 'overviewImages.ts'] },
    { name: 'actions', testMatch: 'actionImages.ts', dependencies: ['pages'] },
  ],
});
