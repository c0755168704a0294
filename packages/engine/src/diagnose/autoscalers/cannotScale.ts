import { titled } from '../../cluster/kinds/named';
import { scaleTargetOf } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { conditionOf, falseCondition } from '../../model/util/conditions';
import { isOlder, MINUTE } from '../../model/util/time';
import { capitalized, excerpt, sentences } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Assessment, AutoscalerCase } from './AutoscalerCase';

export const cannotScaleEntries = {
  'autoscaler.target-missing': {
    title: 'Nothing to scale',
    meaning:
      'The workload in `scaleTargetRef` has been missing for more than 2 minutes.',
    causes: [
      'The workload was renamed or removed.',
      'The reference has the wrong kind or name.',
    ],
    fix: 'Correct `scaleTargetRef`, or remove the autoscaler.',
  },
  'autoscaler.cannot-scale': {
    title: 'The target cannot be scaled',
    meaning:
      'For more than 2 minutes the controller could not read or update the target’s scale, or could not tell which pods are its own.',
    causes: [
      'The `apiVersion` is no longer served, or the kind has no `scale` subresource.',
      'A policy or webhook refuses the update.',
      'Two autoscalers select the same pods.',
    ],
    fix: 'Follow the controller’s message: correct `scaleTargetRef`, allow the update, or keep one autoscaler.',
  },
} satisfies Entries;
type Code = keyof typeof cannotScaleEntries;

/** A sync may apply the autoscaler before its target. */
const APPLY_GRACE = 2 * MINUTE;

export function cannotScale(
  known: AutoscalerCase,
): Assessment<Code> | undefined {
  const { autoscaler, target, targetName, graph, now } = known;
  const ref = scaleTargetOf(autoscaler);
  const able = conditionOf(autoscaler, 'AbleToScale');
  const inactive = falseCondition(autoscaler, 'ScalingActive');
  const badSelector = inactive?.reason?.endsWith('Selector')
    ? inactive
    : undefined;
  const failure =
    able?.status === 'False' && able.reason?.startsWith('Failed')
      ? able
      : badSelector;
  const isMissing = failure
    ? !target && /not found/.test(failure.message ?? '')
    : !able && ref !== undefined && graph.isAbsent(ref);
  if (!failure && !isMissing) return undefined;

  const since = failure?.lastTransitionTime ?? autoscaler.creationTimestamp;
  if (since && !isOlder(since, APPLY_GRACE, now))
    return { verdict: 'waiting', detail: `It cannot scale ${targetName} yet.` };
  const shared = {
    severity: 'warning',
    evidence: conditionFacts(failure),
    since,
  } as const;
  if (isMissing) {
    return {
      verdict: 'cannot-scale',
      detail: `${capitalized(targetName)} does not exist.`,
      problem: {
        ...shared,
        code: 'autoscaler.target-missing',
        summary: `${titled(
          autoscaler,
        )} has nothing to scale: ${targetName} does not exist.`,
        advice:
          'Correct the kind, name and `apiVersion` in `scaleTargetRef`. If the workload is gone for good, remove the autoscaler too.',
      },
    };
  }
  return {
    verdict: 'cannot-scale',
    detail: `It cannot scale ${targetName}.`,
    problem: {
      ...shared,
      code: 'autoscaler.cannot-scale',
      summary: sentences(
        `${titled(autoscaler)} cannot scale ${targetName}.`,
        failure?.message &&
          `The controller says ${excerpt(failure.message, 240)}.`,
      ),
      advice:
        failure === badSelector
          ? 'Give the target a selector that matches its own pods alone, and keep one autoscaler for them.'
          : 'Check that `scaleTargetRef` names a served kind with a `scale` subresource, and that no policy or webhook refuses the update.',
    },
  };
}
