import {
  OpenPlan,
  partOf,
  takesWholeEntity,
} from 'backstage-plugin-reconciliation-health-common';
import { keyWithinCluster, type Plan } from 'reconciliation-health-engine';
import { hash } from '../../util/hash';

/**
 * All that a plan has an effect on, by name and not by UID, so that an object stays locked while it is being replaced.
 * An object's key is the same whichever cluster the plan was asked for in.
 */
export function lockKeysOf(
  {
    cluster,
    entityRef,
    options,
  }: Pick<OpenPlan, 'cluster' | 'entityRef' | 'options'>,
  plan: Plan & { otherClusters?: string[] },
): string[] {
  const {
    removes,
    mayRemove = [],
    writes = [],
    exposes = [],
    component,
    otherClusters = [],
  } = plan;
  // A shared parent exposes its other components too, whose operations must not be held up for more than their data.
  const claims = exposes.filter(({ kind }) => kind === 'PersistentVolumeClaim');
  const objects = [
    ...removes,
    ...mayRemove,
    ...writes,
    ...claims,
    ...(component?.roots ?? []),
  ].map(ref => [ref.cluster ?? cluster, keyWithinCluster(ref)]);
  // By pairs, since two spokes of one hub may both have to wait for the same change in Git.
  const places = [
    cluster,
    ...otherClusters.map(other => [cluster, other].sort()),
  ];
  const entity = takesWholeEntity(plan.action)
    ? places.map(place => [place, { entityRef, part: partOf(options) }])
    : [];
  const names = plan.steps.flatMap(step =>
    step.verb === 'patch' && step.forName
      ? [[cluster, { namespace: step.forNamespace?.name, name: step.forName }]]
      : [],
  );
  return [...objects, ...entity, ...names].map(key =>
    hash(JSON.stringify(key)),
  );
}
