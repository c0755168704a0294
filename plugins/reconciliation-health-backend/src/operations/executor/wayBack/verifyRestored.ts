import {
  judgeWait,
  listing,
  listRefs,
  Ref,
  WaitStep,
} from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import { mayBeApplied } from '../run/OperationRun';
import { readForWait } from '../steps/runWait';
import { WayBack } from './WayBack';

const CHECK_POLL_MS = 1000;

/** Gives what is wrong, if anything is by the check's deadline. */
async function troubleOf(
  { run }: WayBack,
  check: WaitStep,
  startedAt: Date,
): Promise<string | undefined> {
  const { settleSeconds = 0, timeoutSeconds = 0 } = check;
  for (
    let unsettledAt = startedAt.getTime();
    ;
    await run.pause(CHECK_POLL_MS)
  ) {
    const { state, detail } = await readForWait(run, check).then(
      found => judgeWait(check, found, { now: new Date(), startedAt }),
      error => ({
        state: 'waiting',
        detail: `${listRefs([check.ref])} could not be read. ${describeError(
          error,
        )}`,
      }),
    );
    if (state !== 'done') unsettledAt = Date.now();
    else if (Date.now() - unsettledAt >= settleSeconds * 1000) return undefined;
    if (
      state === 'failed' ||
      (state !== 'done' &&
        Date.now() - startedAt.getTime() > timeoutSeconds * 1000)
    )
      return detail;
  }
}

/** After a trial is undone, finds out whether what it had switched off is healthy again. */
export async function verifyRestored(wayBack: WayBack): Promise<void> {
  const { run, looseEnds } = wayBack;
  const { progress } = run.operation;
  const { trial } = run.plan;
  if (!trial || progress.restoration || run.isPastReturn) return;
  const wasOff = ({ uid }: Ref) =>
    run.steps.some(
      step =>
        step.phase === 'trial' && step.ref.uid === uid && mayBeApplied(step),
    ) && !looseEnds.some(({ ref }) => ref.uid === uid);
  const checks = trial.checks.filter(({ ref }) => wasOff(ref));
  const unwell = trial.unwell.filter(wasOff);
  if (checks.length + unwell.length === 0) return;

  const startedAt = new Date();
  const troubles = (
    await Promise.all(checks.map(check => troubleOf(wayBack, check, startedAt)))
  ).filter(Boolean);
  progress.restoration = {
    isHealthy: troubles.length === 0,
    detail: [
      ...(troubles.length > 0
        ? ['It is switched on, but not healthy.', ...troubles]
        : listing(
            'Healthy again',
            checks.map(({ ref }) => ref),
          )),
      ...listing('Not healthy before the trial, and not checked', unwell),
    ].join(' '),
  };
  await run.save();
}
