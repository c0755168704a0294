import { hasStarted } from './changePolicy';
import { clustersOf } from './clustersOf';
import { nameOfPart } from './componentParts';
import type { OperationSummary } from './operations';

/**
 * The decommissions that worked in a cluster, wherever they were asked for, each with the finalize that ended it.
 * Each part of a component has its own. `history` is an entity's operations, newest first. The first of the answer is the one in force: the newest, unless
 * that is finalized and a hub still has one of another spoke to finalize.
 * @public
 */
export function decommissionsIn<
  T extends Pick<
    OperationSummary,
    'action' | 'approval' | 'cluster' | 'otherClusters' | 'part' | 'state'
  >,
>(history: readonly T[], cluster: string): { decommission: T; finalize?: T }[] {
  const own = history.filter(
    one => hasStarted(one) && clustersOf(one).includes(cluster),
  );
  const covers = (operations: T[], other: T) =>
    clustersOf(other).every(name =>
      operations.some(one => clustersOf(one).includes(name)),
    );
  const all = own.flatMap((decommission, index) => {
    if (decommission.action !== 'decommission') return [];
    const later = own
      .slice(0, index)
      .filter(({ part }) => nameOfPart(part) === nameOfPart(decommission.part));
    const finalizes = later.filter(
      ({ action, state }) => action === 'finalize' && state === 'succeeded',
    );
    // One spoke's finalize ends that spoke's share of a hub's decommission, and not the hub's.
    const isFinalized =
      covers(finalizes, decommission) ||
      (decommission.cluster !== cluster &&
        finalizes.some(one => one.cluster === cluster));
    const isSuperseded = later.some(
      one =>
        one.action === 'decommission' &&
        (one.cluster === decommission.cluster ||
          one.cluster === cluster ||
          covers([one], decommission)),
    );
    return {
      isOpen: !isFinalized && !isSuperseded,
      entry: { decommission, ...(isFinalized && { finalize: finalizes[0] }) },
    };
  });
  return all
    .sort((a, b) => Number(b.isOpen) - Number(a.isOpen))
    .map(({ entry }) => entry);
}
