import type { ClusterObject, Condition } from '../../../model/ClusterObject';
import { falseCondition, trueCondition } from '../../../model/util/conditions';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { byCondition } from '../../fields/healthBy';
import { boolean, object, string } from '../../fields/readers';

export const ApplicationSet = defineKind(
  {
    group: 'argoproj.io',
    kind: 'ApplicationSet',
    namespaced: true,
    scan: 'optional',
    listing: { forEveryPlan: true },
    spec: {
      syncPolicy: object({
        preserveResourcesOnDeletion: boolean,
        applicationsSync: string,
      }),
    },
  },
  {
    health: set =>
      applicationSetErrorOf(set)
        ? 'degraded'
        : byCondition('ResourcesUpToDate', 'progressing')(set),
    hasGrace: true,
  },
);
export type ApplicationSet = ObjectOf<typeof ApplicationSet>;

export function applicationSetErrorOf(
  set: ClusterObject,
): Condition | undefined {
  const outdated = falseCondition(set, 'ResourcesUpToDate');
  return (
    trueCondition(set, 'ErrorOccurred') ??
    (/Error/.test(outdated?.reason ?? '') ? outdated : undefined)
  );
}
