import {
  clustersOf,
  hasStarted,
  type EntityClusterHealth,
} from 'backstage-plugin-reconciliation-health-common';
import { useOperations } from '../../actions/useOperations';

/** The names of the clusters that hold the entity, and of those where it was decommissioned and may match nothing now. */
export function useDeletableClusters(holding: EntityClusterHealth[]): string[] {
  const decommissions = (useOperations().answer?.items ?? []).filter(
    one => one.action === 'decommission' && hasStarted(one),
  );
  return [
    ...new Set([
      ...holding.map(({ name }) => name),
      ...decommissions.flatMap(clustersOf),
    ]),
  ].sort();
}
