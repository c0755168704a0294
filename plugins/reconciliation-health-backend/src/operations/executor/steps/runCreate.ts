import {
  type CreateStep,
  formatRef,
  refKey,
} from 'reconciliation-health-engine';
import { openCopy } from '../copyCipher';
import type { OperationRun } from '../OperationRun';
import { createQuietly } from './createQuietly';
import { hasLostNamespace } from './hasLostNamespace';
import {
  done,
  failed,
  isRefusal,
  skipped,
  type StepResult,
} from './StepResult';

/** Time for someone to raise a quota or mend a policy, before the only copy is given up. */
const REFUSAL_PATIENCE_MS = 86_400_000;

export async function runCreate(
  run: OperationRun,
  { ref }: CreateStep,
  index: number,
): Promise<StepResult> {
  const { mandate, progress, copies } = run.operation;
  const name = `\`${formatRef(ref)}\``;
  const { client } = await run.cluster();
  const original = mandate.plan.removes.find(
    one => refKey(one) === refKey(ref),
  );

  if (await hasLostNamespace(run, ref))
    return failed(
      `${name} cannot be created again, because its namespace was deleted.`,
    );
  const live = (await client.get(ref))?.metadata;
  if (live && live.uid !== original?.uid)
    return done(
      progress.steps[index].sent
        ? 'Created.'
        : 'Something else has already created it.',
    );
  if (live?.deletionTimestamp)
    throw new Error(`The old ${name} has not gone yet.`);
  if (live) return skipped('Not needed, since it was not deleted.');

  const copy = openCopy(copies[refKey(ref)], run.copyKey);
  await run.announceWrite(index);
  try {
    await createQuietly(client, copy);
    return done('Created.');
  } catch (error) {
    const lasted =
      Date.now() - Date.parse(progress.steps[index].startedAt ?? '');
    if (isRefusal(error) && lasted > REFUSAL_PATIENCE_MS)
      return failed(
        `For a day, the cluster has refused to create ${name} again. ${error.message}`,
      );
    throw error;
  }
}
