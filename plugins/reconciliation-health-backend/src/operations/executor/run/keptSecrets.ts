import { RawObject } from 'backstage-plugin-reconciliation-health-node';
import { isDeepStrictEqual } from 'node:util';
import { KeepSecretStep, Snapshot } from 'reconciliation-health-engine';
import { KeptSecret } from '../../../database/KeptSecretStore';
import { objectIn } from '../../planning/objectsIn';
import { OperationRun, RunStep } from './OperationRun';
import { openCopy, sealCopy } from './copyCipher';
import { creatableCopyOf } from './creatableCopyOf';

export function openSecret(
  run: OperationRun,
  { sealed, operationId }: KeptSecret,
): RawObject {
  return openCopy(sealed, { ...run.copyKey, operationId });
}

export function hasSameValues(a: RawObject, b: RawObject): boolean {
  return isDeepStrictEqual(a.data ?? {}, b.data ?? {});
}

export function keepStepsOf({
  steps,
}: OperationRun): RunStep<KeepSecretStep>[] {
  return steps.flatMap(step => ('keeps' in step ? [step] : []));
}

/** Stores the Secret with each piece of the step's data. */
export async function keepCopy(
  run: OperationRun,
  { ref, keeps, progress }: RunStep<KeepSecretStep>,
  live: RawObject,
): Promise<void> {
  const copy = {
    name: ref.name,
    operationId: run.operation.heading.id,
    owners: keeps.owners,
    isHook: live.metadata.annotations?.['helm.sh/hook'] !== undefined,
    sealed: sealCopy(creatableCopyOf(live), run.copyKey),
  };
  await run.changeKeptSecrets(async store => {
    for (const data of keeps.with) await store.keep(run.keyOfData(data), copy);
  });
  progress.keptVersion = live.metadata.resourceVersion;
}

/** Days can pass between the copy and the delete, and a password can be rotated meanwhile. */
export async function refreshCopies(
  run: OperationRun,
  snapshot: Snapshot,
): Promise<void> {
  for (const step of keepStepsOf(run).filter(
    ({ progress }) => progress.keptVersion,
  )) {
    const seen = objectIn(snapshot, step.ref);
    if (!seen || seen.resourceVersion === step.progress.keptVersion) continue;
    const live = await run.client.get(step.ref);
    if (live && live.metadata.uid === step.ref.uid)
      await keepCopy(run, step, live);
  }
}
