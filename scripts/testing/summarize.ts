import { warn } from '../util/output';
import { type Counts, formatCounts, sumCounts } from './counts';

export interface Outcome {
  suite: string;
  status: 'passed' | 'FAILED' | 'NOT RUN';
  counts?: Counts;
  /** What could not be provided. */
  missing: string[];
  seconds: number;
}

/** Prints how the suites went, and gives the exit code. */
export function summarize(
  outcomes: Outcome[],
  { isCi }: { isCi: boolean },
): number {
  console.log('\nSummary');
  for (const { suite, status, counts, seconds } of outcomes) {
    console.log(
      `  ${suite.padEnd(8)} ${status.padEnd(8)} ${`${seconds}s`.padStart(5)}  ${
        counts ? formatCounts(counts) : ''
      }`,
    );
  }

  const gaps = outcomes
    .filter(({ missing }) => missing.length > 0)
    .map(
      ({ suite, status, missing }) =>
        `The ${suite} tests ${
          status === 'NOT RUN' ? 'did not run, for want of' : 'ran without'
        } ${missing.join(', ')}.`,
    );
  if (gaps.length > 0)
    warn(
      ...gaps,
      isCi ? 'Under CI, that is a failure.' : 'This run is incomplete.',
    );

  const total = sumCounts(outcomes.map(({ counts }) => counts));
  const ranNothing = total.passed + total.failed === 0;
  if (ranNothing) warn('No test ran.');
  console.log(formatCounts(total));

  const failed = outcomes.some(({ status }) => status === 'FAILED');
  return failed || ranNothing || (isCi && gaps.length > 0) ? 1 : 0;
}
