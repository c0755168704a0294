import {
  awaitsOutcome,
  ClusterObject,
  judgeWait,
  listsToPoll,
  refsToPoll,
  type WaitOutcome,
  type WaitStep,
} from 'reconciliation-health-engine';
import { noteMembers } from '../run/noteMembers';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { recheck } from '../run/recheck';
import { done, failed, type StepResult, unknown } from '../run/StepResult';
import { reservationsOf, reserverFor } from './runReserve';
import { WaitGuard } from './WaitGuard';
import { secretMenderFor } from './runRestoreSecret';

const QUICKEST_POLL_MS = 100;
/** A volume has to be reserved before anything creates its claim again. */
const CLAIM_POLL_MS = 200;
/** A poll costs a request for each object. */
const POLL_MS_PER_OBJECT = 40;
const HOUR_MS = 3_600_000;

function pollInterval(waitedMs: number, objects: number): number {
  return Math.min(
    Math.max(waitedMs / 10, objects * POLL_MS_PER_OBJECT, QUICKEST_POLL_MS),
    waitedMs < HOUR_MS ? 2000 : 10_000,
  );
}

export async function readForWait(
  { client }: OperationRun,
  step: WaitStep,
): Promise<ClusterObject[]> {
  const found = await client.getSlim(refsToPoll(step));
  for (const { kind, selector } of listsToPoll(step))
    found.push(...(await client.listBeside(step.ref, kind, selector)));
  return found;
}

async function judge(
  run: OperationRun,
  step: RunStep<WaitStep>,
  startedAt: Date,
): Promise<WaitOutcome> {
  const found = await readForWait(run, step);
  const outcome = judgeWait(step, found, { now: new Date(), startedAt });
  await noteMembers(run, refsToPoll(step), found);
  const needsProof =
    outcome.state === 'done' && step.purpose === 'prove-deleted';
  return (needsProof && (await recheck(run, step)).proof) || outcome;
}

export async function runWait(
  run: OperationRun,
  step: RunStep<WaitStep>,
): Promise<StepResult> {
  const { progress } = run.operation;
  const { timeoutSeconds = Infinity, settleSeconds = 0 } = step;
  const startedAt = new Date(step.progress.startedAt ?? Date.now());
  const reserveFreed =
    step.reserves && reservationsOf(run).length > 0
      ? reserverFor(run)
      : undefined;
  const mendSecrets =
    step.until.type === 'release-settled' ? secretMenderFor(run) : undefined;
  const guard = new WaitGuard(run, step, refsToPoll(step));
  let unsettledAt = Date.now();
  try {
    for (;;) {
      const notReserved = await reserveFreed?.();
      if (notReserved) return notReserved;
      await mendSecrets?.();
      const { state, detail } = await judge(run, step, startedAt);
      const waitedMs = Date.now() - startedAt.getTime();
      if (guard.objection) return failed(guard.objection);
      if (state !== 'done') unsettledAt = Date.now();
      const settledMs = Date.now() - Math.max(unsettledAt, guard.repairedAt);
      if (state === 'done' && settledMs >= settleSeconds * 1000) {
        progress.findings = [];
        return done(detail);
      }
      // Only after a last look, so that what has happened is not called cancelled.
      run.interruption.throwIfAborted();
      if (state === 'unknown') return unknown(detail);
      if (state === 'failed' || waitedMs > timeoutSeconds * 1000) {
        await guard.explainFailure();
        if (state === 'failed') return failed(detail);
        return (awaitsOutcome(step) ? unknown : failed)(
          `No outcome after ${timeoutSeconds} seconds. ${detail}`,
        );
      }
      if (state !== 'done' || settleSeconds > 0) await run.report(step, detail);
      guard.checkIfDue(waitedMs);
      await run.pause(
        Math.min(
          pollInterval(waitedMs, refsToPoll(step).length),
          reserveFreed ? CLAIM_POLL_MS : Infinity,
        ),
      );
    }
  } finally {
    guard.stop();
  }
}
