import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { ClusterEvent } from '../../cluster/kinds/core/Event';
import { named } from '../../cluster/kinds/named';
import {
  type HorizontalPodAutoscaler,
  scaleTargetOf,
} from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import type {
  AutoscalerState,
  AutoscalerSummary,
  ReplicaChange,
} from '../../model/AutoscalerState';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Evidence } from '../../model/Finding';
import { conditionOf } from '../../model/util/conditions';
import { HOUR, isPast, MINUTE, timeOf } from '../../model/util/time';
import { conditionFacts, fact } from '../rule/evidence';
import type { Problem } from '../rule/Problem';
import { describeMetric } from './readMetrics';
import { newSizeOf, type Rescale } from './Rescale';
import { stateOf } from './stateOf';

/** A pattern of rescales is over once none has followed for this long. */
const SETTLED_AFTER = 30 * MINUTE;
const MAX_EVENTS_SHOWN = 6;

/** All that is known about one autoscaler. */
export interface AutoscalerCase extends RuleContext {
  autoscaler: HorizontalPodAutoscaler;
  state: AutoscalerState;
  target?: ClusterObject;
  /** The target in a sentence, whether it was read or not. */
  targetName: string;
  /** Newest first. */
  rescaleEvents: ClusterEvent[];
  history: readonly ReplicaChange[];
}

export interface Assessment<Code extends string>
  extends Pick<AutoscalerSummary, 'verdict' | 'detail'> {
  /** By default it leads from the autoscaler to its target. */
  problem?: Omit<Problem<Code>, 'subject'> & Partial<Pick<Problem, 'subject'>>;
}

export function caseOf(
  autoscaler: HorizontalPodAutoscaler,
  context: RuleContext,
): AutoscalerCase {
  const { graph, observations } = context;
  const ref = scaleTargetOf(autoscaler);
  return {
    ...context,
    autoscaler,
    state: stateOf(autoscaler),
    target: graph.targetsOf(autoscaler, 'scales').at(0),
    targetName: ref ? named(ref) : 'its target',
    rescaleEvents: graph
      .eventsOf(autoscaler)
      .filter(event => newSizeOf(event) !== undefined),
    history: (observations.replicaHistory?.get(autoscaler.key) ?? []).filter(
      ({ at }) => timeOf(at) >= timeOf(autoscaler.creationTimestamp),
    ),
  };
}

export function isOngoing(rescales: Rescale[], now: number): boolean {
  return !isPast((rescales.at(-1)?.at ?? 0) + SETTLED_AFTER, now);
}

export function stateFacts({ autoscaler, state }: AutoscalerCase): Evidence[] {
  const { replicas, minReplicas, maxReplicas = 'unknown', metrics } = state;
  return [
    ...fact(
      'Replicas',
      `${replicas}, with minReplicas ${minReplicas} and maxReplicas ${maxReplicas}`,
    ),
    ...metrics.flatMap(metric => fact(metric.name, describeMetric(metric))),
    ...conditionFacts(conditionOf(autoscaler, 'ScalingLimited')),
  ];
}

export function eventFacts({ rescaleEvents }: AutoscalerCase): Evidence[] {
  const newest = timeOf(rescaleEvents.at(0)?.spec.lastSeen);
  return rescaleEvents
    .filter(({ spec }) => newest - timeOf(spec.lastSeen) <= HOUR)
    .slice(0, MAX_EVENTS_SHOWN)
    .flatMap(({ spec: { message, count = 1 } }) =>
      fact(
        'SuccessfulRescale',
        count > 1 ? `${message} (${count} times)` : message,
      ),
    );
}
