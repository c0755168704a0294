import { titled } from '../../cluster/kinds/named';
import { trueCondition } from '../../model/util/conditions';
import { isOlder, MINUTE, timeOf } from '../../model/util/time';
import { code, counted, sentences } from '../../model/util/wording';
import type { Entries } from '../rule/FindingEntry';
import {
  type Assessment,
  type AutoscalerCase,
  stateFacts,
} from './AutoscalerCase';
import { describeMetric } from './readMetrics';
import { unreadyPartsOf } from './unreadyPartsOf';

export const saturatedEntries = {
  'autoscaler.saturated': {
    title: 'Held at the maximum',
    meaning:
      'The autoscaler has been at `maxReplicas` for more than 15 minutes, and its metrics ask for more. One whose minimum equals its maximum is left alone.',
    causes: [
      'The load has outgrown the maximum.',
      'The metric does not fall as replicas are added, as is common with memory.',
    ],
    fix: 'Raise `maxReplicas` if the load is real. Otherwise correct the requests, or scale on a metric that follows load.',
  },
} satisfies Entries;
type Code = keyof typeof saturatedEntries;

/** A peak may touch the maximum. */
const PEAK_GRACE = 15 * MINUTE;

export function saturated(known: AutoscalerCase): Assessment<Code> | undefined {
  const { autoscaler, targetName, state, now } = known;
  const { replicas, minReplicas, maxReplicas, lastScaleTime, metrics } = state;
  const limited = trueCondition(autoscaler, 'ScalingLimited');
  const isPinned = minReplicas === maxReplicas;
  if (
    limited?.reason !== 'TooManyReplicas' ||
    isPinned ||
    replicas !== maxReplicas
  )
    return undefined;
  const over = metrics.find(({ ratio = 0 }) => ratio > 1);
  if (!over && metrics.some(({ ratio }) => ratio !== undefined))
    return undefined;

  // The condition keeps its time when only its reason changes.
  const since =
    timeOf(lastScaleTime) > timeOf(limited.lastTransitionTime)
      ? lastScaleTime
      : limited.lastTransitionTime;
  if (!isOlder(since ?? autoscaler.creationTimestamp, PEAK_GRACE, now))
    return undefined;
  const maximum = `its maximum of ${counted(replicas, 'replica')}`;
  const load = over && `Metric ${code(over.name)} is ${describeMetric(over)}.`;
  const unready = unreadyPartsOf(known);
  return {
    verdict: 'saturated',
    detail: sentences(`It is held at ${maximum}.`, load),
    problem: {
      code: 'autoscaler.saturated',
      severity: 'warning',
      summary: sentences(
        `${titled(
          autoscaler,
        )} holds ${targetName} at ${maximum}, and needs more.`,
        load,
      ),
      evidence: stateFacts(known),
      advice:
        'If the load is real, raise `maxReplicas` or give each pod more. If the metric does not fall as replicas are added, correct the requests or scale on another metric.',
      waitsOn: unready.length > 1 ? unready : [],
      since,
    },
  };
}
