import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';
import { failed } from '../run/StepResult';
import {
  reservationsOf,
  type ReserveResult,
  runReserve,
} from '../steps/runReserve';
import { endStep } from '../steps/runStep';
import { POLL_MS, type WayBack } from './WayBack';

/** For claims that are on their way out. It outlasts a pod's default grace period. */
const CLAIM_GRACE_MS = 45_000;

/** Whether the holder goes, through this operation or, for a component, through its parent. */
function isDoomed(
  { steps, plan, isPastReturn }: OperationRun,
  { onlyIfGone: holder, freedBy }: RunStep<PatchStep>,
  state: ReserveResult['holderState'],
): boolean {
  if (state === 'leaving') return isPastReturn || plan.component !== undefined;
  const takesHolder = ({ ref }: RunStep) =>
    freedBy?.some(({ uid }) => uid === ref.uid) ?? true;
  return (
    state === 'held' &&
    plan.removes.some(({ uid }) => uid === holder?.uid) &&
    steps.some(
      step => step.irreversible && mayBeApplied(step) && takesHolder(step),
    )
  );
}

/** Gives the holders that are going time to go, and reserves the data of each as it does. */
export async function awaitFreedData({ run, beganAt }: WayBack): Promise<void> {
  const open = new Set(reservationsOf(run));
  while (open.size > 0 && Date.now() < beganAt + CLAIM_GRACE_MS) {
    for (const step of open) {
      const state = await runReserve(run, step).then(
        ({ holderState }) => holderState,
        // A try that failed does not show that the holder stays.
        () => 'leaving' as const,
      );
      if (!isDoomed(run, step, state)) open.delete(step);
    }
    if (open.size > 0) await run.pause(POLL_MS);
  }
}

export async function reserveFreedData(wayBack: WayBack): Promise<void> {
  const { run, looseEnds } = wayBack;
  for (const step of reservationsOf(run)) {
    const result: ReserveResult = await wayBack.attempt(() =>
      runReserve(run, step).catch(error =>
        error instanceof PreconditionFailed
          ? failed(error.message)
          : Promise.reject(error),
      ),
    );
    if (result.state === 'failed')
      looseEnds.push({
        kind: 'not-reserved',
        ref: step.ref,
        detail: result.detail,
      });
    else if (isDoomed(run, step, result.holderState))
      looseEnds.push({ kind: 'not-reserved', ref: step.ref });
    await endStep(run, step, result);
  }
}
