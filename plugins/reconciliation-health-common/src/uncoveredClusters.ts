import type { PlanNote } from 'reconciliation-health-engine';
import type { ObjectsElsewhere } from './EntityHealth';
import { clustersOf } from './clustersOf';
import type { Operation } from './operations';

const CODE = 'cluster-not-covered';

function subjectOf(cluster: string): string {
  return `Cluster \`${cluster}\``;
}

/**
 * The warning of a decommission or a finalize that may leave something in a cluster. `predicate` follows its name.
 * @public
 */
export function notCovered(cluster: string, predicate: string): PlanNote {
  return { code: CODE, message: `${subjectOf(cluster)} ${predicate}` };
}

/**
 * The warning for objects that match an entity outside its clusters.
 * @public
 */
export function leftElsewhere({
  cluster,
  objectCount,
}: ObjectsElsewhere): PlanNote {
  const objects =
    objectCount === 1
      ? '1 object that matches'
      : `${objectCount} objects that match`;
  return notCovered(
    cluster,
    `has ${objects} the entity. It is not among the entity’s clusters, so a decommission removes nothing there.`,
  );
}

/**
 * What these operations say of the clusters that none of them covers.
 * @public
 */
export function uncoveredBy(
  operations: readonly Pick<
    Operation,
    'cluster' | 'otherClusters' | 'warnings'
  >[],
): string[] {
  const messages = operations.flatMap(one => {
    const others = operations
      .filter(other => other !== one)
      .flatMap(clustersOf);
    return one.warnings
      .filter(({ code }) => code === CODE)
      .map(({ message }) => message)
      .filter(text => !others.some(name => text.startsWith(subjectOf(name))));
  });
  return [...new Set(messages)];
}
