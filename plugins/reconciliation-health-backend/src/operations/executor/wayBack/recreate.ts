import {
  type CreateStep,
  listRefs,
  refKey,
} from 'reconciliation-health-engine';
import { mayBeApplied, type RunStep } from '../run/OperationRun';
import { failed } from '../run/StepResult';
import { isOldStillLeaving } from '../steps/runCreate';
import { reserverFor } from '../steps/runReserve';
import { endStep, runStep } from '../steps/runStep';
import { POLL_MS, type WayBack } from './WayBack';

/** For a step of version 1, which declares none. */
const DEFAULT_GRACE_SECONDS = 300;
const QUICK_POLLING_MS = 60_000;
const SLOW_POLL_MS = 2000;

/** Waits for the old object until the step's deadline or, once the operation is cancelled, for its grace. Says whether it has gone. */
async function awaitOldObject(
  { run, beganAt }: WayBack,
  step: RunStep<CreateStep>,
): Promise<boolean> {
  const {
    ref,
    timeoutSeconds = 0,
    graceSeconds = DEFAULT_GRACE_SECONDS,
  } = step;
  const reserveFreed = reserverFor(run);
  let cancelledAt: number | undefined;
  for (;;) {
    // A failed read must not cost the copy: the old object may have gone.
    const isLeaving = await isOldStillLeaving(run, step).catch(() => undefined);
    await reserveFreed().catch(() => {});
    if (isLeaving === false) return true;

    const now = Date.now();
    if (run.operation.cancelledBy) cancelledAt ??= now;
    const isGraceOver =
      isLeaving && now - (cancelledAt ?? now) > graceSeconds * 1000;
    if (isGraceOver || now - beganAt > timeoutSeconds * 1000) return false;
    await run.report(
      step,
      `It is created again once the old ${listRefs([
        ref,
      ])} has gone. Cancelling gives that up.`,
    );
    await run.pause(now - beganAt < QUICK_POLLING_MS ? POLL_MS : SLOW_POLL_MS);
  }
}

/** Creates again what the operation has deleted, and holds a copy of. */
export async function recreate(
  wayBack: WayBack,
  step: RunStep<CreateStep>,
): Promise<void> {
  const { run, looseEnds } = wayBack;
  const { ref, progress } = step;
  const wasDeleted = run.steps.some(
    one =>
      one.undo === 'recreate' &&
      refKey(one.ref) === refKey(ref) &&
      mayBeApplied(one),
  );
  if (!wasDeleted || progress.state === 'done') return;
  if (progress.state !== 'failed') {
    progress.state = 'running';
    progress.startedAt ??= new Date().toISOString();
    const result = (await awaitOldObject(wayBack, step))
      ? await runStep(run, step)
      : 'cancelled';
    await endStep(
      run,
      step,
      result === 'cancelled'
        ? failed(`The old ${listRefs([ref])} has not gone.`)
        : result,
    );
    if (result !== 'cancelled' && result.state !== 'failed') return;
  }
  looseEnds.push({ kind: 'not-recreated', ref, detail: progress.detail });
}
