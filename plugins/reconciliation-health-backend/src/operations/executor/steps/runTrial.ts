import { judgeWait, refsToPoll, WaitStep } from 'reconciliation-health-engine';
import { brokenDependents } from '../../reading/brokenDependents';
import { OperationRun, RunStep } from '../run/OperationRun';
import { done, failed, StepResult } from '../run/StepResult';
import { checkBeforeWrite } from '../run/checkBeforeWrite';
import { noteFreeze } from './holdWhileFrozen';

type TrialStep = RunStep<WaitStep> & { until: { type: 'trial' } };

const SHORTEST_GAP_MS = 1000;
const LONGEST_GAP_MS = 15 * 60_000;
const LOOKS = 20;

export function isTrial(step: RunStep): step is TrialStep {
  return step.verb === 'wait' && step.until.type === 'trial';
}

async function noteBrokenDependents(run: OperationRun): Promise<void> {
  const { operation, services } = run;
  if (operation.progress.hasBrokenDependent) return;
  const broken = await brokenDependents(services.db, operation);
  // A route is bound to fail, and was acknowledged for that.
  if (broken.every(({ isRoute }) => isRoute)) return;
  operation.progress.hasBrokenDependent = true;
  await run.save();
}

/** Sleeps through the trial, and through a freeze at its end. Each look reads the workloads and nothing else, and only the end plans again. */
export async function runTrial(
  run: OperationRun,
  step: TrialStep,
): Promise<StepResult> {
  const startedAt = new Date(step.progress.startedAt ?? Date.now());
  const lengthMs = step.until.seconds * 1000;
  const gapMs = Math.min(
    Math.max(lengthMs / LOOKS, SHORTEST_GAP_MS),
    LONGEST_GAP_MS,
  );
  for (;;) {
    run.interruption.throwIfAborted();
    const found = await run.client.getSlim(refsToPoll(step));
    const { state, detail } = judgeWait(step, found, {
      now: new Date(),
      startedAt,
    });
    if (state === 'failed') return failed(detail);
    const heldMs = state === 'done' ? await noteFreeze(run, step) : undefined;
    if (state === 'done' && heldMs === undefined) {
      const { objection } = await checkBeforeWrite(run, step);
      return objection
        ? failed(`The trial is over, but nothing was removed. ${objection}`)
        : done(detail);
    }
    if (heldMs === undefined) await run.report(step, detail);
    await noteBrokenDependents(run);
    await run.pause(
      heldMs ?? Math.min(gapMs, startedAt.getTime() + lengthMs - Date.now()),
    );
  }
}
