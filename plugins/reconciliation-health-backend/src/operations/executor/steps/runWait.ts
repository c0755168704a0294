import {
  judgeWait,
  refsToPoll,
  type WaitStep,
} from 'reconciliation-health-engine';
import { noteMembers } from '../noteMembers';
import type { OperationRun } from '../OperationRun';
import { isReservation } from '../protectiveSteps';
import { judgeLeftovers } from './judgeLeftovers';
import { done, failed, type StepResult } from './StepResult';
import { WaitGuard } from './WaitGuard';

const QUICKEST_POLL_MS = 100;
/** A volume has to be reserved before anything creates its claim again. */
const CLAIM_POLL_MS = 200;
const HOUR_MS = 3_600_000;

function pollInterval(waitedMs: number): number {
  return Math.min(
    Math.max(waitedMs / 10, QUICKEST_POLL_MS),
    waitedMs < HOUR_MS ? 2000 : 10_000,
  );
}

export async function runWait(
  run: OperationRun,
  step: WaitStep,
  index: number,
): Promise<StepResult> {
  const { mandate, progress } = run.operation;
  const { client } = await run.cluster();
  const startedAt = new Date(progress.steps[index].startedAt ?? Date.now());
  const isUrgent =
    step.until.type === 'gone' && isReservation(mandate.plan.steps[index + 1]);
  const guard = new WaitGuard(run, index, refsToPoll(step));
  try {
    for (;;) {
      const found = await client.getSlim(refsToPoll(step));
      const now = new Date();
      const waitedMs = now.getTime() - startedAt.getTime();
      await noteMembers(run, refsToPoll(step), found);
      const judged = judgeWait(step, found, { now, startedAt });
      const { state, detail } =
        judged.state === 'done' && step.until.type === 'stays-gone'
          ? (await judgeLeftovers(run, waitedMs)) ?? judged
          : judged;
      if (guard.verdict) return guard.verdict;
      if (state === 'done') {
        if (!progress.ending) progress.findings = [];
        return done(detail);
      }

      if (
        state === 'failed' ||
        waitedMs > (step.timeoutSeconds ?? Infinity) * 1000
      ) {
        await guard.explainFailure();
        return failed(
          state === 'failed'
            ? detail
            : `No outcome after ${step.timeoutSeconds} seconds. ${detail}`,
        );
      }
      await run.report(index, detail);
      guard.checkIfDue(waitedMs);
      await run.pause(
        index,
        Math.min(pollInterval(waitedMs), isUrgent ? CLAIM_POLL_MS : Infinity),
      );
    }
  } finally {
    guard.stop();
  }
}
