import type { LooseEnd } from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import type { OperationRun } from '../run/OperationRun';
import { persist } from '../run/persist';
import { failed, isRefusal, type StepResult } from '../run/StepResult';

const PATIENCE_MS = 15 * 60_000;
export const POLL_MS = 200;

/** What the parts of a way back share. With one deadline, a cluster that is down does not hold it up for each step. */
export class WayBack {
  /** What it could neither finish nor undo. */
  readonly looseEnds: LooseEnd[] = [];
  private readonly deadline = Date.now() + PATIENCE_MS;

  constructor(readonly run: OperationRun) {}

  /** When the operation failed or was cancelled, or the latest that an unanswered removal can have taken effect. */
  get beganAt(): number {
    const { operation, steps } = this.run;
    return Math.max(
      Date.parse(operation.progress.endingSince ?? ''),
      ...steps.flatMap(({ irreversible, progress: { mayLandUntil } }) =>
        irreversible && mayLandUntil ? Date.parse(mayLandUntil) : [],
      ),
    );
  }

  /** Gives the task's result, or a failure once the cluster refuses or the time is up. */
  async attempt<T>(task: () => Promise<T>): Promise<T | StepResult> {
    const { signal } = this.run;
    try {
      return await persist(task, {
        signal,
        goOn: error => !isRefusal(error) && Date.now() < this.deadline,
      });
    } catch (error) {
      signal.throwIfAborted();
      return failed(describeError(error));
    }
  }
}
