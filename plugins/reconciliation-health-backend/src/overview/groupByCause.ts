import type { Cause } from 'backstage-plugin-reconciliation-health-common';
import { environmentsAmong } from '../database/environmentsAmong';
import type { IndexSnapshot } from './OverviewIndex';
import { rankOf, type RowFinding, toCause } from './RowFinding';
import { rowOrdering } from './rowOrdering';

const MAX_NAMED_ENTITIES = 5;

/** Each cause is made of these rows' own findings alone, so it tells nothing of any other entity. */
export function groupByCause(
  { rows, staleClusters }: IndexSnapshot,
  isWanted: (finding: RowFinding) => boolean,
): Cause[] {
  const affected = rows.filter(({ findings }) => findings.some(isWanted));
  const causes = new Map<string, Cause>();
  for (const row of rowOrdering({ sort: 'name' }).sort(affected)) {
    const { entityRef, owner } = row.item;
    for (const finding of row.findings.filter(isWanted)) {
      const known = causes.get(finding.key);
      const entities = known?.entities ?? [];
      if (entities.length < MAX_NAMED_ENTITIES)
        entities.push({ entityRef, owner });
      const lead =
        known && rankOf(known) <= rankOf(finding)
          ? known
          : toCause(finding, staleClusters.has(finding.cluster));
      causes.set(finding.key, {
        ...lead,
        // Each component tells it from its own side, and none of those should name the row.
        ...(known &&
          known.summary !== finding.summary && { summary: finding.title }),
        since:
          known && known.since < finding.since ? known.since : finding.since,
        environments: environmentsAmong([known ?? {}, finding]),
        entities,
        entityCount: (known?.entityCount ?? 0) + 1,
      });
    }
  }
  return [...causes.values()];
}
