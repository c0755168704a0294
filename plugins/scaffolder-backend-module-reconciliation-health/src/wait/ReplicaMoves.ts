import type {
  EntityAutoscaler,
  ReplicaChange,
} from 'backstage-plugin-reconciliation-health-common';
import { describeRef } from '../text/describeRef';

export interface ReplicaMove {
  autoscaler: EntityAutoscaler;
  change: ReplicaChange;
}

/** Tells the changes in the autoscalers' histories from those that were there before. */
export class ReplicaMoves {
  private known?: Set<string>;

  newIn(autoscalers: EntityAutoscaler[]): ReplicaMove[] {
    const moves = autoscalers.flatMap(autoscaler =>
      autoscaler.history
        .filter(({ from }) => from !== undefined)
        .map(change => ({ autoscaler, change })),
    );
    const { known } = this;
    this.known = new Set([...(known ?? []), ...moves.map(keyOf)]);
    return known ? moves.filter(move => !known.has(keyOf(move))) : [];
  }
}

/** An autoscaler under a constant load may settle one replica higher, once. */
export function isSettling(moves: ReplicaMove[]): boolean {
  const movers = new Set(moves.map(moverOf));
  return (
    movers.size === moves.length &&
    moves.every(({ change }) => change.from === change.to - 1)
  );
}

function moverOf({ autoscaler }: ReplicaMove): string {
  return `${autoscaler.cluster} ${describeRef(autoscaler.ref)}`;
}

function keyOf(move: ReplicaMove): string {
  const { at, from, to } = move.change;
  return `${moverOf(move)} ${at} ${from} ${to}`;
}
