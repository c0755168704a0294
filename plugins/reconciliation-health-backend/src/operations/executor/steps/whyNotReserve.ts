import type { Ref } from 'reconciliation-health-engine';
import type { OperationRun } from '../OperationRun';
import { isDestructive, stepsOf } from '../protectiveSteps';
import { hasLostNamespace } from './hasLostNamespace';

/** For all the holders of a decommission that was stopped. It outlasts a pod's default grace period. */
const GRACE_MS = 45_000;
const POLL_MS = 200;

/** Whether something that was sent is going to take the holder along. */
function isDoomed({ operation }: OperationRun, holder: Ref): boolean {
  return stepsOf(operation).some(
    ({ step, sent }) =>
      sent &&
      isDestructive(step) &&
      (step.ref.uid === holder.uid ||
        /\.fluxcd\.io$|^argoproj\.io$/.test(step.ref.group)),
  );
}

/** Data is reserved only once its holder has gone. A decommission that was stopped gives one that is going time to. */
export async function whyNotReserve(
  run: OperationRun,
  holder: Ref,
): Promise<string | undefined> {
  const { mandate, progress } = run.operation;
  const { client } = await run.cluster();
  const deadline =
    mandate.plan.action === 'decommission' && progress.endingSince
      ? Date.parse(progress.endingSince) + GRACE_MS
      : 0;
  for (;;) {
    const live = (await client.get(holder))?.metadata;
    if (!live || live.uid !== holder.uid) break;
    const isGoing = live.deletionTimestamp || isDoomed(run, holder);
    if (!isGoing || Date.now() > deadline)
      return `Not needed, since \`${holder.name}\` is still there.`;
    await run.sleep(POLL_MS);
  }
  return (await hasLostNamespace(run, holder))
    ? 'Its namespace was deleted. The volume stays released, so that nobody gets it by reusing the names.'
    : undefined;
}
