import { titled } from '../../cluster/kinds/named';
import { falseCondition } from '../../model/util/conditions';
import { capitalized } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Assessment, AutoscalerCase } from './AutoscalerCase';

export const disabledEntries = {
  'autoscaler.disabled': {
    title: 'The target is at zero',
    meaning:
      'For information: an autoscaler does nothing while its target has zero replicas. It is not raised for one that KEDA or another owner manages.',
    causes: ['Somebody scaled the workload to zero, or its manifest says so.'],
    fix: 'If zero was not intended, scale the workload to one replica or more.',
  },
} satisfies Entries;
type Code = keyof typeof disabledEntries;

export function disabled({
  autoscaler,
  targetName,
}: AutoscalerCase): Assessment<Code> | undefined {
  const condition = falseCondition(autoscaler, 'ScalingActive');
  if (condition?.reason !== 'ScalingDisabled') return undefined;
  const detail = `${capitalized(
    targetName,
  )} is at zero replicas, which turns the autoscaler off.`;
  // An owner, such as a KEDA ScaledObject, scales from zero by itself.
  if (
    autoscaler.owners.length > 0 ||
    autoscaler.labels['scaledobject.keda.sh/name']
  )
    return { verdict: 'disabled', detail };
  return {
    verdict: 'disabled',
    detail,
    problem: {
      code: 'autoscaler.disabled',
      severity: 'info',
      summary: `${titled(
        autoscaler,
      )} is off, because ${targetName} is at zero replicas. It never scales up from zero.`,
      evidence: conditionFacts(condition),
      advice:
        'If zero was not intended, scale the workload to one replica or more. The autoscaler then takes over again.',
      since: condition.lastTransitionTime,
    },
  };
}
