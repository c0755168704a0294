import { namesListedBy } from '../../cluster/graph/inventoryOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster, type Ref } from '../../model/Ref';
import type { ClusterIdentity, OtherCluster } from '../../model/Snapshot';
import { falseCondition, trueCondition } from '../../model/util/conditions';

/**
 * An object of a hub that a spoke's scan needs: a root that deploys there, or what stands above it or waits for it.
 * @public
 */
export interface SharedObject {
  object: ClusterObject;
  /** The hub's findings on it that the spoke is to report, by their ids on the hub. */
  findingIds: string[];
}

/**
 * Changes only with something that a spoke's scan would notice. Controllers rewrite the rest at every pass.
 * @public
 */
export function lastingPartOf({ object, findingIds }: SharedObject): unknown {
  const { resourceVersion, ...lasting } = object;
  if (Application.is(object)) {
    const { reconciledAt, operationState, ...status } = object.status;
    const operation = { ...operationState, selfHeals: undefined };
    return [{ ...lasting, generation: 0, status }, operation, findingIds];
  }
  const isRoutine =
    Kustomization.is(object) &&
    findingIds.length === 0 &&
    !falseCondition(object, 'Ready');
  return isRoutine
    ? { ...lasting, status: { ...object.status, conditions: [], history: [] } }
    : [lasting, findingIds];
}

/**
 * A Kustomization is not ready during each pass. Where its lasting part is as after the last one, that is no news.
 * @public
 */
export function isMidPass({ object }: SharedObject): boolean {
  return Kustomization.is(object) && !trueCondition(object, 'Ready');
}

/** A parent may list thousands of roots, and a spoke needs only its own. */
export function listingOnly(
  parent: ClusterObject,
  keys: ReadonlySet<string>,
): ClusterObject {
  if (namesListedBy(parent).length === 0) return parent;
  const isKept = ({
    group = '',
    kind = '',
    namespace,
    name = '',
  }: Partial<Ref>) =>
    keys.has(keyWithinCluster({ group, kind, namespace, name }));
  if (!Application.is(parent)) {
    const inventory = namesListedBy(parent).filter(isKept);
    return { ...parent, status: { ...parent.status, ...{ inventory } } };
  }
  const { resources, operationState } = parent.status;
  const status: Application['status'] = {
    ...parent.status,
    resources: resources?.filter(isKept),
    operationState: operationState && {
      ...operationState,
      syncResult: {
        resources: operationState.syncResult?.resources?.filter(isKept),
      },
    },
  };
  return { ...parent, status };
}

/**
 * A hub as a spoke's scan sees it. No kind counts as read, so what the hub lacks, and whether its controllers still
 * run, is for its own scan to say.
 * @public
 */
export function sharedPartOf(
  identity: ClusterIdentity,
  shared: readonly SharedObject[],
): OtherCluster {
  return { identity, coverage: [], objects: shared.map(one => one.object) };
}
