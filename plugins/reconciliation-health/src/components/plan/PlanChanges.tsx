import type { Plan, Ref } from 'backstage-plugin-reconciliation-health-common';
import { refId } from '../common/refId';
import { NoteList } from './NoteList';

const NAMES_SHOWN = 5;

export function PlanChanges({ before, after }: { before: Plan; after: Plan }) {
  const messages = [
    'The cluster changed after the last plan was made, so nothing was done. This is the new plan: read it again.',
    difference('It now also removes', after.removes, before.removes),
    difference(
      'It may now also remove',
      after.mayRemove ?? [],
      before.mayRemove ?? [],
    ),
    difference('It no longer removes', before.removes, after.removes),
  ];
  return (
    <div role="alert">
      <NoteList
        look="warning"
        title="The plan has changed"
        notes={messages.filter(Boolean).map(message => ({ message }))}
      />
    </div>
  );
}

function difference(lead: string, refs: Ref[], others: Ref[]): string {
  const known = new Set(others.map(ref => refId(ref)));
  const names = refs
    .filter(ref => !known.has(refId(ref)))
    .map(({ kind, name }) => `${kind} \`${name}\``);
  if (names.length === 0) return '';
  const rest = names.length - NAMES_SHOWN;
  return `${lead} ${names.slice(0, NAMES_SHOWN).join(', ')}${
    rest > 0 ? ` and ${rest} more` : ''
  }.`;
}
