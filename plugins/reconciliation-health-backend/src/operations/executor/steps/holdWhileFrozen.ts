import {
  clustersOf,
  Hold,
} from 'backstage-plugin-reconciliation-health-common';
import { refKey } from 'reconciliation-health-engine';
import { describeFreeze, freezeOn } from '../../../access/changePolicy';
import { environmentsAt } from '../../../config/Environment';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';
import { resolveDoubt } from '../run/resolveDoubt';

const LONGEST_PAUSE_MS = 15 * 60_000;

/** A Job goes by itself, so it is no sign of that. */
function isBeingPruned({ steps, operation }: OperationRun): boolean {
  const leftGit = steps
    .flatMap(step =>
      step.verb === 'wait' &&
      step.until.type === 'out-of-git' &&
      step.progress.startedAt
        ? step.until.refs
        : [],
    )
    .filter(({ kind }) => kind !== 'Job' && kind !== 'Pod')
    .map(refKey);
  return Boolean(
    operation.progress.members?.some(
      ({ ref, state }) => state !== 'waiting' && leftGit.includes(refKey(ref)),
    ),
  );
}

/** By today's config, so that a freeze which was declared after the start counts. */
function freezeOver({
  operation: { heading, mandate },
  services,
}: OperationRun): Hold | undefined {
  const sites =
    mandate.sites ?? clustersOf(heading).map(cluster => ({ cluster }));
  return freezeOn(
    environmentsAt(services.settings.environments, sites),
    mandate.plan,
    Date.now(),
  );
}

/** None once the removal has begun, by our hand or by a change in Git: half done is worse than either end. */
export function freezeHolding(run: OperationRun): Hold | undefined {
  return run.isPastReturn || isBeingPruned(run) ? undefined : freezeOver(run);
}

/** Says what holds the step, and gives for how long to pause before asking again. Nothing if it may go on. */
export async function noteFreeze(
  run: OperationRun,
  step: RunStep,
): Promise<number | undefined> {
  const { progress } = run.operation;
  const wasHeld = progress.heldBy !== undefined;
  const freeze = freezeHolding(run);
  progress.heldBy = freeze;
  if (!freeze) {
    if (wasHeld) await run.report(step, 'The freeze is over.');
    return undefined;
  }
  await run.report(step, `${describeFreeze(freeze)} It goes on then.`);
  return Math.min(Date.parse(freeze.until) - Date.now(), LONGEST_PAUSE_MS);
}

/** Keeps a destructive step from being sent for as long as a freeze is on. Cancelling ends the wait. */
export async function holdWhileFrozen(
  run: OperationRun,
  step: RunStep,
): Promise<void> {
  // An attempt that got no answer may never have arrived, and is then still the first.
  if (step.irreversible && freezeOver(run))
    await resolveDoubt(run.client, step);
  const isUnsent =
    step.purpose === 'teardown'
      ? !step.progress.attempts?.length
      : step.irreversible && !mayBeApplied(step);
  for (;;) {
    const pauseMs = isUnsent ? await noteFreeze(run, step) : undefined;
    if (pauseMs === undefined) return;
    await run.pause(pauseMs);
    run.interruption.throwIfAborted();
  }
}
