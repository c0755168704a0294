import { formatRef, type Ref } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { code } from '../../model/util/wording';

const MAX_NAMED = 8;

/**
 * The full names of the first few objects, for an operation's outcome.
 * @public
 */
export function listRefs(refs: readonly Ref[]): string {
  const names = unique(refs.map(ref => code(formatRef(ref))));
  const more = names.length - MAX_NAMED;
  return `${names.slice(0, MAX_NAMED).join(', ')}${
    more > 0 ? ` and ${more} more` : ''
  }`;
}

/**
 * A sentence that lists the objects, or none if there are none.
 * @public
 */
export function listing(lead: string, refs: readonly Ref[]): string[] {
  return refs.length > 0 ? [`${lead}: ${listRefs(refs)}.`] : [];
}
