import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, ToolsUnavailableError } from 'reconciliation-health-lab';
import { sumCounts } from './testing/counts';
import { type SuiteName, type SuiteRun, suites } from './testing/suites';
import { type Outcome, summarize } from './testing/summarize';
import { progress, warn } from './util/output';
import { runCommand } from './util/runCommand';
import type { Scope } from './util/Scope';

const usage = `Usage: ./yarnw test [unit|lab|browser]... [paths or arguments for the runner]

  unit     Jest, with PostgreSQL
  lab      Jest on files named *.lab.test.ts, with PostgreSQL and the lab
  browser  Playwright, against the example app on the lab

With no suite named, it runs all three.

  PLAYWRIGHT_URL  An app that already runs, for the browser tests
  LAB_DIR         That app's lab. Default: .lab/cluster
  LAB_CRDS        A folder of CRDs to use in place of the lab's minimal ones
  CHROMIUM_PATH   The browser to use
  CI              Makes it a failure when something cannot be provided`;

runCommand(async scope => {
  const args = process.argv.slice(2);
  if (args.includes('--help') || args.includes('-h')) {
    console.log(usage);
    return 0;
  }
  const named = new Set<SuiteName>();
  while (Object.hasOwn(suites, args[0])) named.add(args.shift() as SuiteName);

  const outcomes: Outcome[] = [];
  const run = async (suite: SuiteName, sharingFile?: string) =>
    outcomes.push(await runSuite(scope.child(), suite, { args, sharingFile }));
  for (const suite of named) await run(suite);
  if (named.size === 0) {
    // The browser tests mostly wait, so Jest runs beside them. It takes the whole machine once they have ended.
    const sharingFile = join(scope.temporaryDirectory('suites'), 'browser');
    writeFileSync(sharingFile, '');
    await Promise.all([
      run('unit').then(() => run('lab', sharingFile)),
      run('browser').finally(() => rmSync(sharingFile, { force: true })),
    ]);
  }
  if (scope.isClosed) return 1;
  const isCi = !['', '0', 'false'].includes(process.env.CI ?? '');
  const { lines, exitCode } = summarize(outcomes, { isCi });
  console.log(lines.join('\n'));
  return exitCode;
});

async function runSuite(
  scope: Scope,
  suite: SuiteName,
  { args, sharingFile }: Pick<SuiteRun, 'args' | 'sharingFile'>,
): Promise<Outcome> {
  progress(`Running the ${suite} tests`);
  const startedAt = Date.now();
  const missing: string[] = [];
  const onMissing = (error: ToolsUnavailableError) => {
    warn(error.message);
    missing.push(...error.missing);
  };
  const outcome = (
    result: Pick<Outcome, 'status' | 'counts' | 'failures'>,
  ): Outcome => ({
    suite,
    missing,
    seconds: Math.round((Date.now() - startedAt) / 1000),
    ...result,
  });
  try {
    const { exitCode, ...report } = await suites[suite]({
      scope,
      args,
      sharingFile,
      onMissing,
    });
    // Paths may well select nothing in one suite, but a whole suite is never empty.
    const isEmpty =
      args.length === 0 && sumCounts([report.counts]).passed === 0;
    return outcome({
      status: exitCode === 0 && !isEmpty ? 'passed' : 'FAILED',
      ...report,
    });
  } catch (error) {
    if (error instanceof ToolsUnavailableError) {
      onMissing(error);
      return outcome({ status: 'NOT RUN' });
    }
    if (!scope.isClosed) console.error(`\nError: ${messageOf(error)}\n`);
    return outcome({ status: 'FAILED' });
  } finally {
    await scope.close();
  }
}
