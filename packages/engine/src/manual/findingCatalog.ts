import type { FindingEntry } from '../diagnose/rule/FindingEntry';
// Written from the rules by `./yarnw docs:findings`, so that a browser loads the entries without the rules.
import generated from './findingCatalog.generated.json';

/**
 * Every built-in finding code. The reference page in the app and the manual are both made from it.
 * @public
 */
export const findingCatalog: readonly {
  title: string;
  entries: readonly FindingEntry[];
}[] = generated;
