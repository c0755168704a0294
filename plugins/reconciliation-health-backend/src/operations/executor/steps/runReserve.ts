import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import { judgeReservation, type PatchStep } from 'reconciliation-health-engine';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';
import {
  done,
  failed,
  failIfRefused,
  skipped,
  type StepResult,
} from '../run/StepResult';
import { hasLostNamespace } from '../run/hasLostNamespace';

export interface ReserveResult extends StepResult {
  /** Set where the step is skipped only because the data's holder is still there. */
  holderState?: 'held' | 'leaving';
}

/** Reserves the step's data if its holder has gone. */
export async function runReserve(
  run: OperationRun,
  step: RunStep<PatchStep>,
): Promise<ReserveResult> {
  const { client } = run;
  const { ref, onlyIfGone: holder = ref } = step;
  // In this order, so that a volume is never judged by a claim that is older than it.
  const found = [
    ...(await client.getSlim([ref])),
    ...(await client.getSlim([holder])),
  ];
  const reservation = judgeReservation(step, found);
  if (reservation.state === 'lost') return failed(reservation.detail);
  if (reservation.state === 'settled') return done('Reserved.');
  if (reservation.state !== 'due')
    return {
      ...skipped(`Not needed, since \`${holder.name}\` is still there.`),
      holderState: reservation.state,
    };
  if (await hasLostNamespace(run, holder))
    return skipped(
      'Its namespace was deleted. The volume stays released, so that nobody gets it by reusing the names.',
    );
  return run
    .send(step, () => client.patch(ref, reservation.patch))
    .then(() => done('Reserved.'), failIfRefused);
}

/** The steps that reserve data which the operation has retained. */
export function reservationsOf({ steps }: OperationRun): RunStep<PatchStep>[] {
  const retained = new Set(
    steps
      .filter(step => step.purpose === 'retain' && mayBeApplied(step))
      .map(({ ref }) => ref.uid),
  );
  return steps.flatMap(step =>
    step.verb === 'patch' &&
    step.purpose === 'reserve' &&
    retained.has(step.ref.uid)
      ? [step]
      : [],
  );
}

/** For a wait during which claims may go. Gives a failure only if the step that would report it is already past. */
export function reserverFor(
  run: OperationRun,
): () => Promise<StepResult | undefined> {
  const open = new Set(reservationsOf(run));
  return async () => {
    for (const step of open) {
      const result = await runReserve(run, step).catch(error => {
        if (!(error instanceof PreconditionFailed)) throw error;
      });
      if (result?.state === 'failed' && step.progress.state !== 'pending')
        return result;
      // A controller may free reserved data again, so only a step that can never succeed is dropped.
      if (result && result.state !== 'done' && !result.holderState)
        open.delete(step);
    }
    return undefined;
  };
}
