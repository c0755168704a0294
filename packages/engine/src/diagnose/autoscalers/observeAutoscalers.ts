import { type ClusterEvent, Event } from '../../cluster/kinds/core/Event';
import { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import type {
  AutoscalerState,
  ReplicaChange,
} from '../../model/AutoscalerState';
import type { ClusterObject } from '../../model/ClusterObject';
import { append } from '../../model/util/collections';
import { isOlder, MINUTE, timeOf } from '../../model/util/time';
import { newSizeOf } from './Rescale';
import { hasJustRescaled, stateOf } from './stateOf';

/** After this long, somebody else may as well have changed the count again. */
const RESCALE_IS_RECENT = 2 * MINUTE;

/** For a rescale whose own status was replaced before we looked. */
function madeByAutoscaler(
  { replicas, lastScaleTime }: AutoscalerState,
  events: ClusterEvent[],
  now: Date,
): boolean {
  const sizes = events
    .filter(({ spec }) => timeOf(spec.lastSeen) >= timeOf(lastScaleTime))
    .map(newSizeOf);
  return sizes.length > 0
    ? sizes.includes(replicas)
    : !isOlder(lastScaleTime, RESCALE_IS_RECENT, now.getTime());
}

function changeOf(
  autoscaler: HorizontalPodAutoscaler,
  last: ReplicaChange | undefined,
  events: ClusterEvent[],
  now: Date,
): ReplicaChange | undefined {
  const state = stateOf(autoscaler);
  const to = state.replicas;
  if (!last) return { at: now.toISOString(), to, by: 'unknown', state };

  const change = (from: number, by: ReplicaChange['by']): ReplicaChange => {
    const time = by === 'autoscaler' ? timeOf(state.lastScaleTime) : Infinity;
    // The cluster's clock is not ours, and entries must stay in order.
    const at = Math.max(Math.min(time, now.getTime()), timeOf(last.at) + 1);
    return { at: new Date(at).toISOString(), from, to, by, state };
  };
  const hasScaled =
    timeOf(state.lastScaleTime) > timeOf(last.state.lastScaleTime);
  if (hasScaled && hasJustRescaled(autoscaler))
    return change(autoscaler.status.currentReplicas ?? 0, 'autoscaler');
  if (to === last.to) return undefined;
  if (!hasScaled) return change(last.to, 'other');
  return change(
    last.to,
    madeByAutoscaler(state, events, now) ? 'autoscaler' : 'unknown',
  );
}

/**
 * The new history entries, by `refKey`, given each autoscaler's last one. Counts are taken from the autoscaler's status
 * and not from its target: only there do a count and the metrics behind it arrive together, for any kind of target.
 * @public
 */
export function observeAutoscalers(
  objects: Iterable<ClusterObject>,
  last: ReadonlyMap<string, ReplicaChange>,
  now: Date,
): Map<string, ReplicaChange> {
  const autoscalers: HorizontalPodAutoscaler[] = [];
  const events = new Map<string, ClusterEvent[]>();
  for (const object of objects) {
    if (HorizontalPodAutoscaler.is(object)) autoscalers.push(object);
    else if (Event.is(object) && newSizeOf(object) !== undefined)
      append(events, `${object.namespace}/${object.spec.about?.name}`, object);
  }

  const changes = new Map<string, ReplicaChange>();
  for (const autoscaler of autoscalers) {
    const { key, namespace, name, status } = autoscaler;
    // Until the controller has seen it, its zero is no count.
    if (!status.currentReplicas && !status.conditions?.length) continue;
    const own = events.get(`${namespace}/${name}`) ?? [];
    const change = changeOf(autoscaler, last.get(key), own, now);
    if (change) changes.set(key, change);
  }
  return changes;
}
