import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import {
  type DeleteStep,
  formatRef,
  refKey,
} from 'reconciliation-health-engine';
import { sealCopy } from '../copyCipher';
import { creatableCopyOf } from '../creatableCopyOf';
import type { OperationRun } from '../OperationRun';
import { createQuietly } from './createQuietly';
import { guardDestruction } from './guardDestruction';
import { readOutcome } from './readOutcome';
import {
  done,
  failed,
  failIfRefused,
  isRefusal,
  reasonsOf,
  type StepResult,
} from './StepResult';

export async function runDelete(
  run: OperationRun,
  step: DeleteStep,
  index: number,
): Promise<StepResult> {
  const { progress, copies } = run.operation;
  const { ref, propagation, saveCopy, saveLogsOf } = step;
  const name = `\`${formatRef(ref)}\``;
  const { client } = await run.cluster();

  const live = await client.get(ref);
  const isThere = live !== undefined && live.metadata.uid === ref.uid;
  const isLeaving = !isThere || live.metadata.deletionTimestamp !== undefined;
  if (isLeaving && progress.steps[index].sent) return done('Deleted.');
  if (live && !isThere) throw new PreconditionFailed(ref, 'replaced');
  if (isLeaving && saveCopy)
    return failed(`Something else deleted ${name} before a copy was saved.`);
  if (!live) return done('It had already gone.');

  // What takes time comes first, so that the guards have the last word.
  const others = progress.saved.filter(saved => saved.ref.uid !== ref.uid);
  const outcome =
    saveLogsOf &&
    (await readOutcome(client, { ref, pods: saveLogsOf, earlier: others }));
  const { blockers, snapshot } = await guardDestruction(run, index);
  if (blockers.length > 0) return failed(reasonsOf(blockers));
  const checked = snapshot.objects.find(({ uid }) => uid === ref.uid);
  if (!checked?.resourceVersion)
    throw new Error(`${name} changed while it was being checked.`);

  if (saveCopy) {
    if (live.metadata.resourceVersion !== checked.resourceVersion)
      throw new Error(`${name} changed while it was being copied.`);
    const copy = creatableCopyOf(live);
    try {
      // The name is still taken, which the server finds only after RBAC, validation and admission have passed.
      await createQuietly(client, copy, { dryRun: true });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return failed(
        `${name} was not deleted, because it could not be created again. ${error.message}`,
      );
    }
    copies[refKey(ref)] = sealCopy(copy, run.copyKey);
  }
  if (outcome) progress.saved = [...others, outcome];
  await run.announceWrite(index);

  // A HelmRelease that was suspended since the check would go without an uninstall.
  const resourceVersion =
    saveCopy || ref.kind === 'HelmRelease'
      ? checked.resourceVersion
      : undefined;
  try {
    await client.delete(ref, { propagation, resourceVersion });
    return done('Deleted.');
  } catch (error) {
    if (error instanceof PreconditionFailed && error.reason === 'changed')
      throw new Error(`${name} changed after it was checked.`);
    return failIfRefused(error);
  }
}
