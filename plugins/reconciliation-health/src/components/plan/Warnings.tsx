import type { PlanNote } from 'backstage-plugin-reconciliation-health-common';
import { NoteList } from './NoteList';

/** What is spared is no danger, and has a list of its own. */
export function Warnings({ notes }: { notes: PlanNote[] }) {
  const warnings = notes.filter(({ code }) => code !== 'spared');
  return (
    <NoteList
      look="warning"
      title={warnings.length > 1 ? 'Warnings' : 'Warning'}
      notes={warnings}
    />
  );
}
