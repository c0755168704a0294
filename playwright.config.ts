import { defineConfig } from '@playwright/test';

// `./yarnw test browser` starts the app and sets these.
const {
  PLAYWRIGHT_URL = 'http://localhost:3000',
  CHROMIUM_PATH,
  PLAYWRIGHT_JSON_OUTPUT_FILE,
  CI,
} = process.env;

const START_TESTS = 'e2e-tests/commands/start.test.ts';

export default defineConfig({
  testDir: 'e2e-tests',
  outputDir: 'e2e-tests/results',
  workers: 2,
  // The tests of a project share one lab and change it, so each has one worker.
  projects: [
    {
      name: 'pages',
      workers: 1,
      testIgnore: ['e2e-tests/actions/**', START_TESTS],
    },
    // These fix the incidents that the others look at. `--no-deps` runs them alone.
    {
      name: 'actions',
      workers: 1,
      testDir: 'e2e-tests/actions',
      dependencies: ['pages'],
    },
    // These start their own apps, so they run beside the actions, which mostly wait.
    {
      name: 'start',
      workers: 1,
      testMatch: START_TESTS,
      dependencies: ['pages'],
    },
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
