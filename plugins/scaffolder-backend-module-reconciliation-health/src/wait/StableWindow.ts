import type { GoalStatus } from './judgeGoal';
import { isSettling, type ReplicaMove } from './ReplicaMoves';

/** How long the goal has held. It goes by the times of the clusters' readings, so time in which nobody looked never counts. */
export class StableWindow {
  private window?: { since: number; moves: ReplicaMove[] };

  /** Gives the milliseconds for which it has held, or nothing if it does not hold now. */
  observe(
    { state }: GoalStatus,
    observedAt: number[],
    moves: ReplicaMove[],
  ): number | undefined {
    if (this.window) {
      const all = this.window.moves.concat(moves);
      // The pod that an accepted step adds needs a moment to become ready.
      const holds =
        state === 'reached' || (state === 'progressing' && all.length > 0);
      this.window =
        holds && isSettling(all) ? { ...this.window, moves: all } : undefined;
    }
    if (state !== 'reached') return undefined;
    this.window ??= { since: Math.max(...observedAt), moves: [] };
    return Math.max(0, Math.min(...observedAt) - this.window.since);
  }
}
