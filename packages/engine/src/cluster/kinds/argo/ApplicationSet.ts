import type { ClusterObject, Condition } from '../../../model/ClusterObject';
import { falseCondition, trueCondition } from '../../../model/util/conditions';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { byCondition } from '../../fields/healthBy';
import {
  arrayOf,
  boolean,
  isRecord,
  object,
  string,
  strings,
} from '../../fields/readers';
import { generatedBy } from './generatedBy';

export const ApplicationSet = defineKind(
  {
    group: 'argoproj.io',
    kind: 'ApplicationSet',
    namespaced: true,
    scan: 'optional',
    listing: { forEveryPlan: true },
    specOf: ({ spec }) =>
      isRecord(spec) ? { ...spec, generated: generatedBy(spec) } : {},
    spec: {
      /** It has `names` only where the spec itself says which Applications there are to be. */
      generated: object({
        names: strings,
        callsOut: boolean,
        keepsAnnotations: boolean,
      }),
      syncPolicy: object({
        preserveResourcesOnDeletion: boolean,
        applicationsSync: string,
      }),
    },
    status: { resources: arrayOf(object({ name: string })) },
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
