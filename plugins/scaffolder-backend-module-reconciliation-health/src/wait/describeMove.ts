import type { ReplicaMove } from './ReplicaMoves';
import { describeRef } from '../text/describeRef';

/** The autoscaler as it was when the count changed. */
export function describeMove({ autoscaler, change }: ReplicaMove): string {
  const { from, to, at, by, state } = change;
  return [
    `[${autoscaler.cluster}] ${describeRef(
      autoscaler.ref,
    )}: replicas went from ${from} to ${to} at ${at}${
      by === 'other' ? ', which the autoscaler did not ask for' : ''
    }.`,
    `  min ${state.minReplicas}, max ${
      state.maxReplicas ?? 'unknown'
    }, desired ${state.desiredReplicas ?? 'unknown'}`,
    ...state.metrics.map(
      ({ name, current = 'unknown', target = 'unknown' }) =>
        `  ${name}: ${current}, target ${target}`,
    ),
    ...state.conditions.map(({ type, status, reason, message }) =>
      [`  ${type}=${status}`, reason, message].filter(Boolean).join(' '),
    ),
  ].join('\n');
}
