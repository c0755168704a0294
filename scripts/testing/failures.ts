import { relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { inRepository } from '../util/inRepository';
import { readReport } from './counts';

const LINES_OF_A_CAUSE = 8;

interface JestReport {
  testResults: { name: string; status: string; message: string }[];
}

function describe(what: string, cause = ''): string {
  const lines = stripVTControlCharacters(cause)
    .split('\n')
    .filter(line => line.trim())
    .slice(0, LINES_OF_A_CAUSE);
  return [what, ...lines].join('\n    ');
}

export function readJestFailures(file: string): string[] {
  return (readReport<JestReport>(file)?.testResults ?? [])
    .filter(({ status }) => status === 'failed')
    .map(({ name, message }) =>
      describe(relative(inRepository(), name), message),
    );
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

export function readPlaywrightFailures(file: string): string[] {
  return readReport<JSONReport>(file)?.suites.flatMap(failuresIn) ?? [];
}
