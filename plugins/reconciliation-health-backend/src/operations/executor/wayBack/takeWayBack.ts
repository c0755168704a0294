import {
  isRecreation,
  toRef,
  type LooseEnd,
  unfinishedFindings,
} from 'reconciliation-health-engine';
import { noteMembers } from '../run/noteMembers';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { resolveDoubt } from '../run/resolveDoubt';
import { done } from '../run/StepResult';
import { handBackJobs } from '../steps/heldJob';
import { purgeAttempt } from '../steps/purgeAttempt';
import { awaitLateWrites } from './awaitLateWrites';
import { recreate } from './recreate';
import { awaitFreedData, reserveFreedData } from './reserveFreedData';
import { restoreSecrets } from './restoreSecrets';
import { settleReattach } from './settleReattach';
import { undo } from './undo';
import { WayBack } from './WayBack';
import { verifyRestored } from './verifyRestored';

/** Finds out what became of a write that was cut short, and closes the steps that will not run. */
async function closeStep(wayBack: WayBack, step: RunStep): Promise<void> {
  const { progress } = step;
  await wayBack.attempt(() => resolveDoubt(wayBack.run.client, step));
  const wasCutShort =
    progress.state === 'skipped' || progress.state === 'running';
  if (wasCutShort && step.verb !== 'create' && progress.write === 'applied')
    Object.assign(progress, done('It was sent before the operation stopped.'));
  else if (progress.state === 'pending' || progress.state === 'running')
    progress.state = 'skipped';
}

async function purge(wayBack: WayBack, step: RunStep): Promise<void> {
  if (step.progress.job)
    await wayBack.attempt(() => purgeAttempt(wayBack.run, step));
  if (step.progress.job)
    wayBack.looseEnds.push({ kind: 'job-left', ref: toRef(step.progress.job) });
}

async function readMembers(run: OperationRun): Promise<void> {
  const { client } = run;
  const refs = (run.operation.progress.members ?? []).map(({ ref }) => ref);
  await noteMembers(run, refs, await client.getSlim(refs));
}

/**
 * After a failure or a cancellation alike: purges the teardown's Job, reserves the volumes that were freed, creates
 * again what only we have a copy of, and undoes patches, last first. It can be resumed. Gives what it had to leave.
 */
export async function takeWayBack(run: OperationRun): Promise<LooseEnd[]> {
  const {
    steps,
    operation: { progress },
  } = run;
  const wayBack = new WayBack(run);
  const { looseEnds } = wayBack;
  await awaitLateWrites(run);
  for (const step of steps) await closeStep(wayBack, step);
  for (const step of steps)
    if (step.undo === 'purge') await purge(wayBack, step);
  await awaitFreedData(wayBack);
  await restoreSecrets(wayBack);
  for (const step of steps)
    if (isRecreation(step)) await recreate(wayBack, step);
  await handBackJobs(run);
  await reserveFreedData(wayBack);
  await settleReattach(wayBack);
  // Before the pauses are undone, after which what has gone may be created again.
  await wayBack.attempt(() => readMembers(run));
  const patches = steps
    .flatMap(step => (step.verb === 'patch' ? [step] : []))
    .reverse();
  for (const step of patches) if (!step.marksTrial) await undo(wayBack, step);
  // Until then, pods that are starting raise no alarm.
  await verifyRestored(wayBack);
  for (const step of patches) if (step.marksTrial) await undo(wayBack, step);

  if (run.isPastReturn && !looseEnds.some(({ kind }) => kind === 'paused'))
    for (const { ref, state } of progress.members ?? [])
      if (state !== 'gone') looseEnds.push({ kind: 'half-removed', ref });
  progress.unfinished = unfinishedFindings(run.plan, looseEnds);
  await run.save();
  return looseEnds;
}
