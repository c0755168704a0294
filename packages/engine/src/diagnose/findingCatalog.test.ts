import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findingCatalog } from './findingCatalog';
import { findingCatalogAsMarkdown } from './findingCatalogAsMarkdown';

/* eslint-disable no-restricted-imports -- this test reads the rules' source and the manual */

const source = join(__dirname, '..');
const documented = findingCatalog.flatMap(({ entries }) =>
  entries.map(({ code }) => code),
);

function codesInRules() {
  const files = readdirSync(source, {
    recursive: true,
    encoding: 'utf8',
  }).filter(
    file =>
      /(?<!\.test)\.ts$/.test(file) &&
      !/^(catalog|plan|__testUtils__)/.test(file),
  );
  const text = files
    .map(file => readFileSync(join(source, file), 'utf8'))
    .join('\n');
  const assignments = text.match(/\bcode:[^,;]*'[^,;]*/g) ?? [];
  return [
    ...new Set(
      assignments.flatMap(
        assignment => assignment.match(/(?<=')[a-z-]+\.[a-z-]+(?=')/g) ?? [],
      ),
    ),
  ];
}

describe('the finding catalog', () => {
  it('has one entry for each code that a rule can raise, and no other', () => {
    expect([...documented].sort()).toEqual(codesInRules().sort());
  });

  it('gives each a meaning, causes and a fix', () => {
    const incomplete = findingCatalog
      .flatMap(({ entries }) => entries)
      .filter(({ meaning, causes, fix }) => !meaning || !causes.length || !fix);
    expect(incomplete).toEqual([]);
  });

  it('is what the manual says; ./yarnw docs:findings writes it', () => {
    expect(
      readFileSync(join(source, '../../../docs/findings.md'), 'utf8'),
    ).toBe(findingCatalogAsMarkdown());
  });
});
