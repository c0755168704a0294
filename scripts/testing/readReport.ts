import { existsSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { inRepository } from '../util/inRepository';
import type { Counts } from './counts';

const LINES_OF_A_CAUSE = 8;

export interface Report {
  counts: Counts;
  failures: string[];
}

interface JestReport {
  numPassedTests: number;
  numFailedTests: number;
  numRuntimeErrorTestSuites: number;
  numPendingTests: number;
  numTodoTests: number;
  testResults: { name: string; status: string; message: string }[];
}

export function readJestReport(file: string): Report | undefined {
  const report = readIfWritten<JestReport>(file);
  return (
    report && {
      counts: {
        passed: report.numPassedTests,
        failed: report.numFailedTests + report.numRuntimeErrorTestSuites,
        skipped: report.numPendingTests + report.numTodoTests,
      },
      failures: report.testResults
        .filter(({ status }) => status === 'failed')
        .map(({ name, message }) =>
          describe(relative(inRepository(), name), message),
        ),
    }
  );
}

export function readPlaywrightReport(file: string): Report | undefined {
  const report = readIfWritten<JSONReport>(file);
  return (
    report && {
      counts: {
        passed: report.stats.expected + report.stats.flaky,
        failed: report.stats.unexpected,
        skipped: report.stats.skipped,
      },
      failures: report.suites.flatMap(failuresIn),
    }
  );
}

/** A runner that crashed or was interrupted has written nothing. */
function readIfWritten<T>(file: string): T | undefined {
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

function failuresIn({ specs, suites = [] }: JSONReportSuite): string[] {
  const own = specs
    .filter(({ ok }) => !ok)
    .map(({ file, title, tests }) => {
      const error = tests[0].results.at(-1)?.errors.at(-1);
      const place = error?.location
        ? `${relative(inRepository(), error.location.file)}:${
            error.location.line
          }`
        : file;
      return describe(`${place} › ${title}`, error?.message);
    });
  return [...own, ...suites.flatMap(failuresIn)];
}

function describe(what: string, cause = ''): string {
  const lines = stripVTControlCharacters(cause)
    .split('\n')
    .filter(line => line.trim())
    .slice(0, LINES_OF_A_CAUSE);
  return [what, ...lines].join('\n    ');
}
