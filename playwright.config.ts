import { defineConfig } from '@playwright/test';

// `./yarnw test browser` starts the app and sets these.
const {
  PLAYWRIGHT_URL = 'http://localhost:3000',
  CHROMIUM_PATH,
  PLAYWRIGHT_JSON_OUTPUT_FILE,
  CI,
} = process.env;

export default defineConfig({
  testDir: 'e2e-tests',
  outputDir: 'e2e-tests/results',
  // The tests share one lab, and change it.
  workers: 1,
  projects: [
    { name: 'pages', testIgnore: 'e2e-tests/actions/**' },
    // These fix the incidents that the others look at. `--no-deps` runs them alone.
    { name: 'actions', testDir: 'e2e-tests/actions', dependencies: ['pages'] },
  ],
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(CI),
  reporter: PLAYWRIGHT_JSON_OUTPUT_FILE ? [['list'], ['json']] : 'list',
  use: {
    baseURL: PLAYWRIGHT_URL,
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: CHROMIUM_PATH,
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
