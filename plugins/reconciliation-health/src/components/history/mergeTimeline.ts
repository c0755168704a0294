import type {
  FindingOccurrence,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import type { EntityChange } from 'backstage-plugin-reconciliation-health-common';

export type TimelineEntry = { key: string; at: string } & (
  | { event: 'opened' | 'resolved'; occurrence: FindingOccurrence }
  | { operation: OperationSummary }
  | { change: EntityChange }
);

/** The newest part of a list, newest first. */
interface Loaded<T> {
  items: T[];
  hasMore: boolean;
}

/** Newest first. It ends where any list has more to load, so that the others do not run on alone. */
export function mergeTimeline(
  occurrences: Loaded<FindingOccurrence>,
  operations: Loaded<OperationSummary>,
  changes: Loaded<EntityChange> = { items: [], hasMore: false },
): TimelineEntry[] {
  const lists: Loaded<TimelineEntry>[] = [
    { ...occurrences, items: occurrences.items.flatMap(eventsOf) },
    {
      ...operations,
      items: operations.items.map(operation => ({
        key: operation.id,
        // Its outcome would otherwise sink below what happened while it ran.
        at: operation.endedAt ?? operation.startedAt,
        operation,
      })),
    },
    {
      ...changes,
      items: changes.items.map(change => ({
        key: `${change.cluster}/${change.id}`,
        at: change.at,
        change,
      })),
    },
  ];
  const merged = lists
    .flatMap(({ items }) => items)
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
  const ends = lists
    .filter(({ hasMore }) => hasMore)
    .map(
      ({ items }) =>
        Math.max(-1, ...items.map(item => merged.indexOf(item))) + 1,
    );
  return merged.slice(0, Math.min(merged.length, ...ends));
}

function eventsOf(occurrence: FindingOccurrence): TimelineEntry[] {
  const { cluster, id, firstSeenAt, resolvedAt } = occurrence;
  const entry = (event: 'opened' | 'resolved', at: string) => ({
    key: [cluster, id, firstSeenAt, event].join('/'),
    at,
    event,
    occurrence,
  });
  const opened = entry('opened', firstSeenAt);
  return resolvedAt ? [entry('resolved', resolvedAt), opened] : [opened];
}
