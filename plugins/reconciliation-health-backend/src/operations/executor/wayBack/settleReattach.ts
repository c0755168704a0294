import { judgeWait } from 'reconciliation-health-engine';
import { mayBeApplied } from '../run/OperationRun';
import { done } from '../run/StepResult';
import { endStep } from '../steps/runStep';
import { readForWait } from '../steps/runWait';
import { POLL_MS, WayBack } from './WayBack';

/** A claim that names its volume binds at once. */
const BINDING_MS = 10_000;

/** A reservation is not taken back, since a claim may be binding. So this finds out whether one has. */
export async function settleReattach(wayBack: WayBack): Promise<void> {
  const { run, looseEnds } = wayBack;
  const sent = run.steps.filter(
    step => step.purpose === 'reattach' && mayBeApplied(step),
  );
  const wait = run.steps.find(
    step => step.verb === 'wait' && step.until.type === 'bound',
  );
  if (
    sent.length === 0 ||
    wait?.verb !== 'wait' ||
    wait.progress.state === 'done'
  )
    return;

  const until =
    Date.now() + (sent.some(({ verb }) => verb === 'create') ? BINDING_MS : 0);
  for (;;) {
    const { state, detail } = await wayBack.attempt(async () =>
      judgeWait(wait, await readForWait(run, wait), {
        now: new Date(),
        startedAt: new Date(),
      }),
    );
    if (state === 'done') {
      await endStep(run, wait, done(detail));
      return;
    }
    if (state !== 'waiting' || Date.now() >= until) {
      looseEnds.push({ kind: 'not-bound', ref: wait.ref, detail });
      return;
    }
    await run.pause(POLL_MS);
  }
}
