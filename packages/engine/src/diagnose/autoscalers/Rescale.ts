import type { ClusterEvent } from '../../cluster/kinds/core/Event';
import type { ReplicaChange } from '../../model/AutoscalerState';
import { MINUTE, timeOf } from '../../model/util/time';

/** One change of the count that the autoscaler made. */
export interface Rescale {
  at: number;
  to: number;
  direction: 'up' | 'down';
  /** It only brought the count back between its minimum and maximum. */
  restoresBounds: boolean;
}

const MAX_UNFOLDED = 60;

export function newSizeOf({ spec }: ClusterEvent): number | undefined {
  const size = /New size: (\d+)/.exec(spec.message ?? '')?.[1];
  return spec.reason === 'SuccessfulRescale' && size ? Number(size) : undefined;
}

function directionOf(message: string): Rescale['direction'] | undefined {
  if (/above target|below Spec\.MinReplicas/i.test(message)) return 'up';
  return /below target|above Spec\.MaxReplicas/i.test(message)
    ? 'down'
    : undefined;
}

/** A repeated event keeps only its first time, its last time and a count, so the rest are spread evenly between. */
function unfold(event: ClusterEvent): Rescale[] {
  const { message = '', count = 1, firstSeen, lastSeen } = event.spec;
  const to = newSizeOf(event);
  const direction = directionOf(message);
  if (to === undefined || !direction || !lastSeen) return [];
  // The count of a combined event covers other messages too.
  const times = message.startsWith('(combined') ? 1 : Math.max(count, 1);
  const span = timeOf(lastSeen) - timeOf(firstSeen ?? lastSeen);
  const gap = times > 1 && span > 0 ? span / (times - 1) : MINUTE;
  return Array.from({ length: Math.min(times, MAX_UNFOLDED) }, (_, index) => ({
    at: timeOf(lastSeen) - index * gap,
    to,
    direction,
    restoresBounds: /Spec\.M(?:in|ax)Replicas/i.test(message),
  }));
}

/** Oldest first. */
export function rescalesInEvents(events: ClusterEvent[]): Rescale[] {
  return events.flatMap(unfold).sort((a, b) => a.at - b.at);
}

export function rescalesInHistory(
  history: readonly ReplicaChange[],
): Rescale[] {
  return history.flatMap(({ at, from, to, by, state }): Rescale[] =>
    by !== 'autoscaler' || from === undefined || from === to
      ? []
      : [
          {
            at: timeOf(at),
            to,
            direction: to > from ? 'up' : 'down',
            restoresBounds:
              from < state.minReplicas || from > (state.maxReplicas ?? from),
          },
        ],
  );
}

/** Those within a window that ends at the last one. It does not slide with the clock, so no finding's text does. */
export function lastOf(rescales: Rescale[], window: number): Rescale[] {
  const end = rescales.at(-1)?.at ?? 0;
  return rescales.filter(({ at }) => end - at <= window);
}
