import { defineConfig } from '@playwright/test';

// `./yarnw test browser` starts the app and sets these.
const {
  PLAYWRIGHT_URL = 'http://localhost:3000',
  CHROMIUM_PATH,
  PLAYWRIGHT_JSON_OUTPUT_FILE,
  CI,
} = process.env;

/** Each starts its own app, or acts on a component that no other test of an action looks at. */
const SELF_CONTAINED = [
  'e2e-tests/commands/start.test.ts',
  ...['approval', 'purgeJob', 'releaseClaim', 'template', 'trial'].map(
    name => `e2e-tests/actions/${name}.test.ts`,
  ),
];

/** It reads everyone's operations and notifications, so no other action may run beside it. */
const WHOLE_CATALOG = 'e2e-tests/actions/overviewToFix.test.ts';

export default defineConfig({
  testDir: 'e2e-tests',
  outputDir: 'e2e-tests/results',
  workers: 2,
  // The tests of a project share one lab and change it, so each has one worker.
  projects: [
    {
      name: 'pages',
      workers: 1,
      testIgnore: ['e2e-tests/actions/**', ...SELF_CONTAINED],
    },
    {
      name: 'whole-catalog',
      workers: 1,
      testMatch: WHOLE_CATALOG,
      dependencies: ['pages'],
    },
    // These fix the incidents that the others look at. `--no-deps` runs them alone.
    {
      name: 'actions',
      workers: 1,
      testDir: 'e2e-tests/actions',
      testIgnore: [WHOLE_CATALOG, ...SELF_CONTAINED],
      dependencies: ['whole-catalog'],
    },
    // Actions mostly wait, so these run beside the others.
    {
      name: 'self-contained',
      workers: 1,
      testMatch: SELF_CONTAINED,
      dependencies: ['whole-catalog'],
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
