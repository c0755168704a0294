import { join } from 'node:path';
import {
  freePort,
  provideLabTools,
  ToolsUnavailableError,
} from 'reconciliation-health-lab';
import { startApp } from '../app/startApp';
import { provideLab } from '../clusters/provideLab';
import { showLab } from '../clusters/showLab';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import { packageBinary } from '../util/packageBinary';
import type { Scope } from '../util/Scope';
import { startProcess } from '../util/startProcess';
import { provideChromium } from './provideChromium';
import {
  readJestReport,
  readPlaywrightReport,
  type Report,
} from './readReport';
import { startPostgres } from './startPostgres';

export interface SuiteRun {
  scope: Scope;
  /** For the test runner. */
  args: string[];
  /** For as long as this file exists, another suite needs its share of the machine. */
  sharingFile?: string;
  /** Told of what cannot be provided, where the suite can go on without it. */
  onMissing(error: ToolsUnavailableError): void;
}

export interface SuiteResult extends Partial<Report> {
  exitCode: number;
}

export const suites = {
  unit: (run: SuiteRun) => runJest(run, 'unit'),
  lab: async (run: SuiteRun) => {
    await provideLabTools({ onProgress: progress });
    return runJest(run, 'lab');
  },
  browser: runPlaywright,
};

export type SuiteName = keyof typeof suites;

async function runJest(
  { scope, args, sharingFile, onMissing }: SuiteRun,
  suite: 'unit' | 'lab',
): Promise<SuiteResult> {
  const postgres = await startPostgres(scope).catch(error => {
    if (!(error instanceof ToolsUnavailableError)) throw error;
    onMissing(error);
    return undefined;
  });
  const report = join(scope.temporaryDirectory('jest'), 'report.json');
  const command = packageBinary(
    'backstage-cli',
    'repo',
    'test',
    ...(sharingFile
      ? [
          `--setupFiles=${inRepository('scripts/testing/jestWaitForRoom.js')}`,
          `--testSequencer=${inRepository('scripts/testing/jestSequencer.js')}`,
        ]
      : []),
    '--watchAll=false',
    '--passWithNoTests',
    `--config=${inRepository('scripts/testing/jestConfig.js')}`,
    `--filter=${inRepository('scripts/testing/jestFilter.js')}`,
    '--json',
    `--outputFile=${report}`,
    // A lab test spends much of its time waiting.
    ...(suite === 'lab' ? ['--maxWorkers=4'] : []),
    ...args,
  );
  const exitCode = await startProcess(scope, command, {
    env: {
      TEST_SUITE: suite,
      TEST_SHARING_FILE: sharingFile,
      // A larger young generation spares the garbage collector much of its work.
      NODE_OPTIONS: `${
        process.env.NODE_OPTIONS ?? ''
      } --experimental-vm-modules --disable-warning=ExperimentalWarning --disable-warning=MODULE_TYPELESS_PACKAGE_JSON --max-semi-space-size=64`,
      BACKSTAGE_TEST_DISABLE_DOCKER: '1',
      BACKSTAGE_TEST_DATABASE_POSTGRES15_CONNECTION_STRING: postgres,
    },
  }).exitCode;
  return { exitCode, ...readJestReport(report) };
}

async function runPlaywright({ scope, args }: SuiteRun): Promise<SuiteResult> {
  const chromium = await provideChromium(scope);
  const dir = scope.temporaryDirectory('browser-tests');
  const report = join(dir, 'report.json');
  const app = process.env.PLAYWRIGHT_URL ? {} : await startAppOnLab(scope, dir);
  const exitCode = await startProcess(
    scope,
    packageBinary('playwright', 'test', '--pass-with-no-tests', ...args),
    {
      env: {
        ...app,
        CHROMIUM_PATH: chromium,
        PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      },
      // The signal on which Playwright closes its browsers.
      stopSignal: 'SIGINT',
    },
  ).exitCode;
  return { exitCode, ...readPlaywrightReport(report) };
}

async function startAppOnLab(
  scope: Scope,
  dir: string,
): Promise<NodeJS.ProcessEnv> {
  const labDir = join(dir, 'cluster');
  const { url } = await startApp(scope, {
    port: await freePort(),
    logDir: inRepository('.lab/browser-tests'),
    cluster: provideLab(scope, labDir).then(showLab),
  });
  return { PLAYWRIGHT_URL: url, LAB_DIR: labDir };
}
