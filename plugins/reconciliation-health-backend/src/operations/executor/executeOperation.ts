import {
  nameOfPart,
  uncoveredBy,
} from 'backstage-plugin-reconciliation-health-common';
import { describeSuccess } from 'reconciliation-health-engine';
import { auditEnd } from '../store/auditFacts';
import { finishByUnregistering } from './finishByUnregistering';
import { leaveEvents } from './leaveEvents';
import type { OperationRun } from './run/OperationRun';
import { skipped } from './run/StepResult';
import { settleKeptSecrets } from './settleKeptSecrets';
import { pinTemplates } from './steps/confirmedTemplate';
import { handBackJobs } from './steps/heldJob';
import { endStep, runStep } from './steps/runStep';
import { describeStop } from './wayBack/describeStop';
import { takeWayBack } from './wayBack/takeWayBack';

async function runSteps(run: OperationRun): Promise<void> {
  const { progress } = run.operation;
  for (const step of run.steps) {
    if (progress.ending) return;
    if (step.progress.state !== 'pending' && step.progress.state !== 'running')
      continue;
    const result = await runStep(run, step);
    if (result === 'cancelled')
      progress.ending = {
        state: 'cancelled',
        outcome: [
          `Cancelled by \`${run.operation.cancelledBy}\`.`,
          (step.verb === 'wait' && step.ifCancelled) || [],
        ]
          .flat()
          .join(' '),
      };
    else if (result.state === 'failed' || result.state === 'unknown')
      progress.ending = { state: result.state, outcome: result.detail };

    await endStep(
      run,
      step,
      result === 'cancelled' ? skipped('Cancelled.') : result,
    );
  }
}

/** Carries an operation from wherever it was saved to its end. */
export async function executeOperation(run: OperationRun): Promise<void> {
  const { progress } = run.operation;
  if (progress.steps.every(({ state }) => state === 'pending')) {
    await pinTemplates(run);
    await leaveEvents(run);
  }
  await runSteps(run);
  if (!progress.ending) await handBackJobs(run);

  progress.ending ??= await finishByUnregistering(run, {
    state: 'succeeded',
    outcome: [
      describeSuccess(
        run.plan,
        progress.steps,
        nameOfPart(run.operation.heading.part),
      ),
      ...uncoveredBy([
        { ...run.operation.heading, warnings: run.plan.warnings },
      ]),
      ...progress.alarms.map(({ message }) => message),
    ].join(' '),
  });
  if (progress.ending.state !== 'succeeded')
    progress.endingSince ??= new Date().toISOString();
  await run.save();

  const ending =
    progress.ending.state === 'succeeded'
      ? progress.ending
      : describeStop(run, progress.ending, await takeWayBack(run));
  await settleKeptSecrets(run, ending);

  // Told before the end is saved: after a crash it is better said twice than never.
  await leaveEvents(run, ending);
  run.signal.throwIfAborted();
  await auditEnd(run.services.auditor, run.operation, ending);
  await run.conclude(ending);
}
