import { expect, test } from '@playwright/test';
import { summarize } from '../../scripts/testing/summarize';

const counts = { passed: 3, failed: 0, skipped: 0 };
const passed = {
  suite: 'unit',
  status: 'passed',
  counts,
  missing: [],
  seconds: 1,
};
const notRun = {
  suite: 'browser',
  status: 'NOT RUN',
  missing: ['Chromium'],
  seconds: 0,
};

for (const { name, outcomes, isCi, exitCode, says } of [
  {
    name: 'a full run passes',
    outcomes: [passed],
    isCi: true,
    exitCode: 0,
    says: '3 passed, 0 failed',
  },
  {
    name: 'a failed suite fails',
    outcomes: [{ ...passed, status: 'FAILED' }],
    isCi: false,
    exitCode: 1,
    says: 'FAILED',
  },
  {
    name: 'a failed test is named',
    outcomes: [{ ...passed, status: 'FAILED', failures: ['a.test.ts'] }],
    isCi: false,
    exitCode: 1,
    says: '✘ a.test.ts',
  },
  {
    name: 'a missing program is named',
    outcomes: [passed, notRun],
    isCi: false,
    exitCode: 0,
    says: 'for want of Chromium',
  },
  {
    name: 'a missing program fails CI',
    outcomes: [{ ...passed, missing: ['postgres'] }],
    isCi: true,
    exitCode: 1,
    says: 'ran without postgres',
  },
  {
    name: 'a run of nothing fails',
    outcomes: [notRun],
    isCi: false,
    exitCode: 1,
    says: 'No test ran',
  },
]) {
  test(name, () => {
    const { lines, exitCode: actual } = summarize(outcomes, { isCi });
    expect(actual).toBe(exitCode);
    expect(lines.join('\n')).toContain(says);
  });
}
