import { PreconditionFailed } from 'backstage-plugin-reconciliation-health-node';
import {
  type DeleteStep,
  formatRef,
  refKey,
} from 'reconciliation-health-engine';
import { objectIn } from '../../planning/objectsIn';
import { sealCopy } from '../run/copyCipher';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { creatableCopyOf } from '../run/creatableCopyOf';
import { checkBeforeWrite } from '../run/checkBeforeWrite';
import { resolveDoubt } from '../run/resolveDoubt';
import {
  done,
  failed,
  failIfRefused,
  isRefusal,
  skipped,
  type StepResult,
} from '../run/StepResult';
import { createQuietly } from './createQuietly';
import { readOutcome } from './readOutcome';

const REPLACED = 'Not needed, since it has been replaced.';

export async function runDelete(
  run: OperationRun,
  step: RunStep<DeleteStep>,
): Promise<StepResult> {
  const { progress, copies } = run.operation;
  const { ref, propagation, saveCopy, saveLogsOf } = step;
  const name = `\`${formatRef(ref)}\``;
  const { client } = run;

  await resolveDoubt(client, step);
  if (step.progress.write === 'applied') return done('Deleted.');
  const live = await client.get(ref);
  const isThere = live !== undefined && live.metadata.uid === ref.uid;
  const isLeaving = !isThere || live.metadata.deletionTimestamp !== undefined;

  if (live && !isThere && step.optional) return skipped(REPLACED);
  if (live && !isThere) throw new PreconditionFailed(ref, 'replaced');
  if (isLeaving && saveCopy)
    return failed(`Something else deleted ${name} before a copy was saved.`);
  if (!live) return done('It had already gone.');

  // What takes time comes first, so that the guard has the last word.
  const others = progress.saved.filter(saved => saved.ref.uid !== ref.uid);
  const outcome =
    saveLogsOf &&
    (await readOutcome(client, { ref, pods: saveLogsOf, earlier: others }));
  const { objection, snapshot } = await checkBeforeWrite(run, step);
  if (objection) return failed(objection);
  const checked = objectIn(snapshot, ref);
  if (!checked?.resourceVersion)
    throw new Error(`${name} changed while it was being checked.`);

  if (saveCopy) {
    if (live.metadata.resourceVersion !== checked.resourceVersion)
      throw new Error(`${name} changed while it was being copied.`);
    const copy = creatableCopyOf(live);
    try {
      // The name is still taken, which the server finds only after RBAC, validation and admission have passed.
      await createQuietly(client, ref, copy, { dryRun: true });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return failed(
        `${name} was not deleted, because it could not be created again. ${error.message}`,
      );
    }
    copies[refKey(ref)] = sealCopy(copy, run.copyKey);
  }
  if (outcome) progress.saved = [...others, outcome];
  const resourceVersion =
    saveCopy || step.unlessChanged ? checked.resourceVersion : undefined;
  try {
    await run.send(step, () =>
      step.evicts
        ? client.evict(ref)
        : client.delete(ref, { propagation, resourceVersion }),
    );
    return done('Deleted.');
  } catch (error) {
    if (error instanceof PreconditionFailed && error.reason === 'changed')
      throw new Error(`${name} changed after it was checked.`);
    if (error instanceof PreconditionFailed && step.optional)
      return skipped(REPLACED);
    return failIfRefused(error);
  }
}
