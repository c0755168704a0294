import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster } from '../../model/Ref';
import { oncePer } from '../../model/util/oncePer';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { PersistentVolume } from '../kinds/storage/PersistentVolume';
import type { ClusterGraph } from './ClusterGraph';
import { namesListedBy } from './inventoryOf';
import { namesManager } from './tracking';

export const listedKeys = oncePer(
  (manager: ClusterObject) =>
    new Set(namesListedBy(manager).map(keyWithinCluster)),
);

/** An inventory can list anything and a label can name anyone. Only both together prove that one manages the other. */
export function isVerifiedManager(
  graph: ClusterGraph,
  manager: ClusterObject,
  object: ClusterObject,
): boolean {
  return (
    graph.destinationOf(manager) === graph.of(object) &&
    (HelmRelease.is(manager) ||
      listedKeys(manager).has(keyWithinCluster(object))) &&
    namesManager(graph, object, manager)
  );
}

/** Those whom the object itself names as its owner, its manager or, for a volume, its claim. */
export function verifiedOwnersOf(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  return [
    ...(PersistentVolume.is(object) && object.spec.claimRef?.uid
      ? graph.sourcesOf(object, 'binds')
      : []),
    ...graph.sourcesOf(object, 'owns'),
    ...graph
      .sourcesOf(object, 'manages')
      .filter(manager => isVerifiedManager(graph, manager, object)),
  ];
}
