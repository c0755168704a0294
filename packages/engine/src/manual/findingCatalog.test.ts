import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { typeErrorsIn } from '../__testUtils__/typeErrorsIn';
import { collectCatalog } from './collectCatalog';
import { findingCatalog } from './findingCatalog';
import { findingCatalogAsMarkdown } from './findingCatalogAsMarkdown';

const source = join(__dirname, '..');
const documented = findingCatalog.flatMap(({ entries }) =>
  entries.map(({ code }) => code),
);

function codesInRules() {
  const files = readdirSync(source, {
    recursive: true,
    encoding: 'utf8',
  }).filter(
    // The codes of the set-up's gaps are no findings.
    file =>
      /(?<!\.test)\.ts$/.test(file) && !/^(__testUtils__|setup)/.test(file),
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

  it('is what the rules say; ./yarnw docs:findings writes it', () => {
    expect(findingCatalog).toEqual(collectCatalog());
  });

  it('is what the manual says; ./yarnw docs:findings writes it', () => {
    expect(
      readFileSync(join(source, '../../../docs/findings.md'), 'utf8'),
    ).toBe(findingCatalogAsMarkdown(findingCatalog));
  });
});

describe('a built-in rule', () => {
  it('does not compile if it can raise a code that it has no entry for', () => {
    const ruleWith = (entry, code) => `
      import { defineRule } from './diagnose/rule/Rule';
      export const rule = defineRule({
        id: 'a',
        entries: { '${entry}': { title: 'A', meaning: 'B', causes: ['C'], fix: 'D' } },
        check: subject => ({ code: ${code}, severity: 'info', subject, summary: 'E', advice: 'F' }),
      });`;
    expect(
      typeErrorsIn({
        documented: ruleWith('job.one', "'job.one'"),
        undocumented: ruleWith('job.one', "'job.other'"),
        computed: ruleWith('job.one', "'job.' + subject.name"),
        sectionless: ruleWith('widget.one', "'widget.one'"),
      }),
    ).toEqual({
      documented: [],
      undocumented: [expect.stringContaining('"job.other"')],
      computed: [expect.stringContaining("'string' is not assignable")],
      sectionless: expect.arrayContaining([
        expect.stringContaining('widget.one'),
      ]),
    });
  }, 60_000);
});
