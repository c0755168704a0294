import {
  type OverviewQuery,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import type { Health } from 'reconciliation-health-engine';
import { Ordering } from './Ordering';
import type { OverviewRow } from './OverviewRow';
import { rankOf } from './RowFinding';

/** By health, then by the rank of the worst finding, with the last for none. Its start follows. Made once, as each request reads all. */
const urgencies: Record<Health, string[]> = {
  deleting: ranksAfter('a'),
  degraded: ranksAfter('b'),
  unknown: ranksAfter('c'),
  progressing: ranksAfter('d'),
  suspended: ranksAfter('e'),
  healthy: ranksAfter('f'),
};

const sortValues: Record<
  Required<OverviewQuery>['sort'],
  (row: OverviewRow) => string | undefined
> = {
  health: ({ item: { health, worstFinding } }) =>
    worstFinding
      ? urgencies[health][rankOf(worstFinding)] + worstFinding.since
      : urgencies[health].at(-1),
  name: ({ entity }) => entity.name,
  owner: ({ item }) => item.owner && shortRef(item.owner),
  system: ({ item }) => item.system && shortRef(item.system),
  since: ({ item }) => item.worstFinding?.since ?? item.deletion?.since,
};

export function rowOrdering({
  sort = 'health',
  order,
}: OverviewQuery): Ordering<OverviewRow> {
  const valueOf = sortValues[sort];
  return new Ordering(sort, row => [valueOf(row) ?? '', row.entity.ref], order);
}

function ranksAfter(prefix: string): string[] {
  return Array.from({ length: 10 }, (_, rank) => `${prefix}${rank}`);
}
