import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import { KeepSecretStep, listRefs } from 'reconciliation-health-engine';
import { OperationRun, RunStep } from '../run/OperationRun';
import { done, failed, skipped, StepResult } from '../run/StepResult';
import { keepCopy } from '../run/keptSecrets';

export async function runKeepSecret(
  run: OperationRun,
  step: RunStep<KeepSecretStep>,
): Promise<StepResult> {
  const { ref } = step;
  const live = await run.client.get(ref);
  if (!live)
    return run.plan.removes.some(({ uid }) => uid === ref.uid)
      ? failed(`Something removed ${listRefs([ref])} before a copy was kept.`)
      : skipped('Not needed, since it has gone.');
  if (live.metadata.uid !== ref.uid)
    throw new PreconditionFailed(ref, 'replaced');
  if (live.type === 'kubernetes.io/service-account-token')
    return skipped(
      "Not needed, since it is an account's token, which works for no other.",
    );
  await keepCopy(run, step, live);
  return done('Kept.');
}
