import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';
import { isSyncNeedless } from 'reconciliation-health-engine';
import type { RunStep } from './OperationRun';
import type { RoutingClient } from './RoutingClient';

/** A test that no object passes keeps the client from sending anything. */
export async function isInEffect(
  client: RoutingClient,
  { ref, patch }: PatchStep,
): Promise<boolean> {
  try {
    return (
      (await client.patch(ref, [
        ...patch,
        { op: 'test', path: '/kind', value: '' },
      ])) === 'already'
    );
  } catch (error) {
    if (error instanceof PreconditionFailed) return false;
    throw error;
  }
}

/** Argo CD removes a sync's request once it has ended, so its patch does not show that it was sent. */
export async function hasSyncBegun(
  client: RoutingClient,
  step: PatchStep,
): Promise<boolean> {
  return (
    step.lastSync !== undefined &&
    isSyncNeedless(step, await client.getSlim([step.ref]))
  );
}

/** Asks the cluster what became of a patch or a delete whose answer was never saved. */
export async function resolveDoubt(
  client: RoutingClient,
  step: RunStep,
): Promise<void> {
  const { verb, ref, progress, irreversible } = step;
  // One that had not arrived when we last looked may have since.
  const isInDoubt = progress.mayLandUntil
    ? progress.write !== 'applied'
    : progress.write === 'in-doubt';
  if (!isInDoubt || verb === 'create') return;
  const isLastLook = Date.now() > Date.parse(progress.mayLandUntil ?? '');
  const live = (await client.get(ref))?.metadata;
  const isGoing =
    !live || live.uid !== ref.uid || live.deletionTimestamp !== undefined;
  const isApplied =
    (irreversible && isGoing) ||
    (step.verb === 'patch' &&
      ((await hasSyncBegun(client, step)) || (await isInEffect(client, step))));
  progress.write = isApplied ? 'applied' : 'unsent';
  // From now on, the same change would be someone else's.
  if (isLastLook && !isApplied) progress.mayLandUntil = undefined;
}
