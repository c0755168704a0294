import {
  clustersOf,
  Hold,
} from 'backstage-plugin-reconciliation-health-common';
import { describeFreeze, freezeOn } from '../../../access/changePolicy';
import { environmentsAt } from '../../../config/Environment';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';

const LONGEST_PAUSE_MS = 15 * 60_000;

/** A removal that is half done is worse than either end, also where a change in Git has set it off. */
function hasBegunToRemove(run: OperationRun): boolean {
  return (
    run.isPastReturn ||
    (run.steps.some(
      ({ phase, progress }) => phase === 'git' && progress.startedAt,
    ) &&
      Boolean(
        run.operation.progress.members?.some(
          ({ state }) => state !== 'waiting',
        ),
      ))
  );
}

/** By today's config, so that a freeze which was declared after the start counts. */
export function freezeHolding(run: OperationRun): Hold | undefined {
  const { heading, mandate } = run.operation;
  if (hasBegunToRemove(run)) return undefined;
  const sites =
    mandate.sites ?? clustersOf(heading).map(cluster => ({ cluster }));
  return freezeOn(
    environmentsAt(run.services.settings.environments, sites),
    mandate.plan,
    Date.now(),
  );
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
