import { formatRef, type Ref } from 'reconciliation-health-engine';

const MAX_NAMED = 8;

export function listRefs(refs: readonly Ref[]): string {
  const names = [...new Set(refs.map(ref => `\`${formatRef(ref)}\``))];
  const more = names.length - MAX_NAMED;
  return `${names.slice(0, MAX_NAMED).join(', ')}${
    more > 0 ? ` and ${more} more` : ''
  }`;
}
