import { ruleTable } from '../diagnose/builtInRules';
import {
  type Entries,
  type FindingEntry,
  manualSections,
} from '../diagnose/rule/FindingEntry';
import { uniqueBy } from '../model/util/collections';
import { unfinishedEntries } from '../plan/unfinishedFindings';
import { withheldEntries } from '../report/privacy/veilFinding';

/** The entries of all that raises a finding. Whatever does so without being a rule is listed here too. */
const sources: Entries[] = [
  ...ruleTable.map(({ entries }) => entries),
  unfinishedEntries,
  withheldEntries,
];

/** What findingCatalog.generated.json is written from. */
export function collectCatalog(): { title: string; entries: FindingEntry[] }[] {
  // Two rules may share an entry. Two different entries for one code both stay, and fail the catalog's test.
  const all = uniqueBy(
    sources
      .flatMap(entries => Object.entries(entries))
      .map(([code, entry]) => ({ code, ...entry })),
    entry => JSON.stringify(entry),
  );
  return Object.entries(manualSections).map(([title, prefixes]) => ({
    title,
    entries: prefixes.flatMap(prefix =>
      all.filter(({ code }) => code.startsWith(`${prefix}.`)),
    ),
  }));
}
