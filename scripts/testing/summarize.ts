import { loudly } from '../util/output';
import { type Counts, formatCounts, sumCounts } from './counts';

export interface Outcome {
  suite: string;
  status: 'passed' | 'FAILED' | 'NOT RUN';
  counts?: Counts;
  /** Repeated at the end, since the suites print side by side and for long. */
  failures?: string[];
  /** What could not be provided. */
  missing: string[];
  seconds: number;
}

export function summarize(
  outcomes: Outcome[],
  { isCi }: { isCi: boolean },
): { lines: string[]; exitCode: number } {
  const lines = [
    '',
    'Summary',
    ...outcomes.flatMap(({ failures = [] }) =>
      failures.map(one => `  ✘ ${one}`),
    ),
    ...outcomes.map(formatOutcome),
  ];

  const gaps = outcomes
    .filter(({ missing }) => missing.length > 0)
    .map(describeGap);
  if (gaps.length > 0)
    lines.push(
      loudly(
        ...gaps,
        isCi ? 'Under CI, that is a failure.' : 'This run is incomplete.',
      ),
    );

  const total = sumCounts(outcomes.map(({ counts }) => counts));
  const ranNothing = total.passed + total.failed === 0;
  if (ranNothing) lines.push(loudly('No test ran.'));
  lines.push(formatCounts(total));

  const failed = outcomes.some(({ status }) => status === 'FAILED');
  return {
    lines,
    exitCode: failed || ranNothing || (isCi && gaps.length > 0) ? 1 : 0,
  };
}

function formatOutcome({ suite, status, counts, seconds }: Outcome): string {
  const columns = [
    suite.padEnd(7),
    status.padEnd(7),
    `${seconds}s`.padStart(5),
    counts ? formatCounts(counts) : '',
  ];
  return `  ${columns.join('  ')}`;
}

function describeGap({ suite, status, missing }: Outcome): string {
  const effect =
    status === 'NOT RUN' ? 'did not run, for want of' : 'ran without';
  return `The ${suite} tests ${effect} ${missing.join(', ')}.`;
}
