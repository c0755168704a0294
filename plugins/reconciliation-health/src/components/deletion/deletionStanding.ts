import {
  clustersOf,
  decommissionsIn,
  EntityClusterHealth,
  nameOfPart,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';

/** The last decommission of the component or of one part, in the clusters where it stands the same. */
export interface PartStanding {
  clusters: string[];
  decommission: OperationSummary;
  finalize?: OperationSummary;
  /** Something of it has been deployed since, so it no longer counts. */
  isUndone: boolean;
}

/** `history` is the entity's operations, newest first. */
export function standingsOf(
  history: readonly OperationSummary[],
  clusters: readonly EntityClusterHealth[],
): PartStanding[] {
  const undone = clusters.flatMap(({ deletion }) => deletion.undone ?? []);
  const standings: PartStanding[] = [];
  for (const cluster of [...new Set(history.flatMap(clustersOf))].sort()) {
    const parts = new Set<string>();
    for (const { decommission, finalize } of decommissionsIn(
      history,
      cluster,
    )) {
      if (parts.has(nameOfPart(decommission.part))) continue;
      parts.add(nameOfPart(decommission.part));
      const same = standings.find(
        one => one.decommission === decommission && one.finalize === finalize,
      );
      if (same) same.clusters.push(cluster);
      else
        standings.push({
          clusters: [cluster],
          decommission,
          finalize,
          isUndone: undone.includes(decommission.id),
        });
    }
  }
  return standings;
}

export function awaitsFinalize({
  decommission,
  finalize,
  isUndone,
}: PartStanding): boolean {
  return decommission.state === 'succeeded' && !finalize && !isUndone;
}

/** Where there may be something to remove. A finalized component has nothing, whatever was spared. */
export function clustersToRemoveIn(
  standings: readonly PartStanding[],
  clusters: readonly EntityClusterHealth[],
): string[] {
  const wholes = standings.filter(({ decommission }) => !decommission.part);
  const isFinalized = (name: string) =>
    wholes.some(
      one => one.clusters.includes(name) && one.finalize && !one.isUndone,
    );
  const holding = clusters.filter(({ name, objectCount, deletion }) =>
    deletion.phase === 'deleted'
      ? objectCount > 0 && !isFinalized(name)
      : objectCount > 0 || deletion.phase !== 'active',
  );
  const open = wholes
    .filter(({ finalize }) => !finalize)
    .flatMap(one => one.clusters);
  return [...new Set([...holding.map(({ name }) => name), ...open])].sort();
}
