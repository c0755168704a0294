import { timestamp } from '../../util/timestamp';
import type { Outcome } from './runScript';

interface Attempt extends Outcome {
  startedAt: number;
}

/** The life of one container of one pod. */
export class ContainerRun {
  current?: Attempt;
  previous?: Attempt;
  starts = 0;
  /** Why the container does not start, or does not start again yet. */
  waiting?: { reason: string; message?: string };
  /** When to try again. */
  retryAt = 0;

  start(outcome: Outcome): void {
    this.previous = this.current;
    this.current = { ...outcome, startedAt: Date.now() };
    this.starts++;
    this.waiting = undefined;
    this.retryAt = 0;
  }

  /** Ends a running container, as SIGTERM does. */
  stop(): void {
    if (this.current && this.isRunning()) {
      Object.assign(this.current, {
        runMs: Date.now() - this.current.startedAt,
        exitCode: 143,
        reason: 'Error',
        message: undefined,
      });
    }
    if (this.current) this.waiting = undefined;
  }

  endsAt(): number {
    return this.current
      ? this.current.startedAt + this.current.runMs
      : Infinity;
  }

  isRunning(now = Date.now()): boolean {
    return this.current !== undefined && now < this.endsAt();
  }

  /** `undefined` unless the latest attempt has ended. */
  exitCode(now: number): number | undefined {
    return this.isRunning(now) ? undefined : this.current?.exitCode;
  }

  /** `state` and `lastState`, as in a container's status. */
  states(now: number, notStartedReason: string) {
    const { current, previous, waiting } = this;
    if (waiting || !current) {
      return {
        state: { waiting: waiting ?? { reason: notStartedReason } },
        lastState: terminated(current),
      };
    }
    return {
      state: this.isRunning(now)
        ? { running: { startedAt: timestamp(current.startedAt) } }
        : terminated(current),
      lastState: terminated(previous),
    };
  }
}

function terminated(attempt?: Attempt) {
  if (!attempt) return {};
  const { exitCode, reason, message, startedAt, runMs } = attempt;
  return {
    terminated: {
      exitCode,
      reason,
      message,
      startedAt: timestamp(startedAt),
      finishedAt: timestamp(startedAt + runMs),
    },
  };
}
