import type { RunStep } from '../run/OperationRun';
import { resolveDoubt } from '../run/resolveDoubt';
import type { WayBack } from './WayBack';

const POLL_MS = 1000;

/** A write that got no answer can still take effect. Were that after the way back, nothing would undo it or tell of it. */
export async function awaitLateWrite(
  wayBack: WayBack,
  step: RunStep,
): Promise<void> {
  const { run } = wayBack;
  const { progress, irreversible } = step;
  // Once freed data may have to be reserved, only a write that would free more is waited for.
  const matters = () =>
    !run.isPastReturn || (irreversible && progress.write !== 'applied');
  while (matters() && Date.now() < Date.parse(progress.mayLandUntil ?? '')) {
    await run.pause(POLL_MS);
    await wayBack.attempt(() => resolveDoubt(run.client, step));
    // What it frees gets the whole of its grace.
    run.operation.progress.endingSince = new Date().toISOString();
  }
}
