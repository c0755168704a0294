import { titled } from '../../cluster/kinds/named';
import { conditionOf } from '../../model/util/conditions';
import { HOUR } from '../../model/util/time';
import { code, counted, sentences } from '../../model/util/wording';
import type { Entries } from '../rule/FindingEntry';
import {
  type Assessment,
  type AutoscalerCase,
  eventFacts,
  isOngoing,
  stateFacts,
} from './AutoscalerCase';
import { describeMetric } from './readMetrics';
import { lastOf, rescalesInEvents } from './Rescale';
import { followsPodStarts, WARM_UP_ADVICE } from './warmUp';

export const steadyEntries = {
  'autoscaler.warm-up': {
    title: 'Startup CPU may count as load',
    meaning:
      'The autoscaler scaled up on CPU within 5 minutes after new pods started, and then scaled down again. This is only a hint.',
    causes: [
      'The program uses much CPU while it starts, and is ready before that ends.',
    ],
    fix: 'Delay readiness until the warm-up ends, size the CPU requests for it, and set `behavior.scaleUp.stabilizationWindowSeconds`. A higher `maxReplicas` only makes the peak higher.',
  },
} satisfies Entries;
type Code = keyof typeof steadyEntries;

const TOLERANCE = 0.1;

/** Why a count that looks too high or too low is right. */
function explanationOf({
  autoscaler,
  state,
}: AutoscalerCase): string | undefined {
  const { replicas, minReplicas, maxReplicas, metrics } = state;
  if (conditionOf(autoscaler, 'AbleToScale')?.reason === 'ScaleDownStabilized')
    return 'It waits out its stabilization window before it scales down.';
  if (replicas === minReplicas) return 'That is its minimum.';
  if (
    replicas === maxReplicas &&
    conditionOf(autoscaler, 'ScalingLimited')?.status === 'True'
  )
    return 'That is its maximum.';
  const [highest] = [...metrics].sort(
    (a, b) => (b.ratio ?? 0) - (a.ratio ?? 0),
  );
  if (
    highest?.ratio === undefined ||
    autoscaler.status.currentReplicas !== replicas
  )
    return undefined;
  const { name, current, target, ratio } = highest;
  const reading = `Metric ${code(name)} is ${describeMetric(highest)}`;
  if (Math.abs(ratio - 1) <= TOLERANCE)
    return `${reading}, which is within tolerance.`;
  const needed = Number((replicas * ratio).toFixed(2));
  return ratio < 1 && Math.ceil(needed) === replicas
    ? `${reading}, but ${replicas} × ${current} / ${target} = ${needed}, which rounds up to ${replicas}.`
    : `${reading}.`;
}

function warmUpHint(known: AutoscalerCase): Assessment<Code>['problem'] {
  const { autoscaler, targetName, rescaleEvents, now } = known;
  const rescales = lastOf(rescalesInEvents(rescaleEvents), HOUR).filter(
    ({ restoresBounds }) => !restoresBounds,
  );
  if (
    rescales.at(-1)?.direction !== 'down' ||
    !isOngoing(rescales, now) ||
    !followsPodStarts(known, rescales)
  )
    return undefined;
  return {
    code: 'autoscaler.warm-up',
    severity: 'info',
    summary: `${titled(
      autoscaler,
    )} scaled ${targetName} up just after new pods started, and then down again. Warm-up CPU may be counted as load.`,
    evidence: [...eventFacts(known), ...stateFacts(known)],
    advice: WARM_UP_ADVICE,
  };
}

export function steady(known: AutoscalerCase): Assessment<Code> {
  const { replicas, conditions } = known.state;
  if (replicas === 0 && conditions.length === 0)
    return {
      verdict: 'waiting',
      detail: 'The controller has not looked at it yet.',
    };
  return {
    verdict: 'stable',
    detail: sentences(
      `It asks for ${counted(replicas, 'replica')}.`,
      explanationOf(known),
    ),
    problem: warmUpHint(known),
  };
}
