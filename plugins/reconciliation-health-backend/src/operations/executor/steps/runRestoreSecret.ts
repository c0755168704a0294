import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import {
  RawObject,
  valueAt,
} from 'backstage-plugin-reconciliation-health-node';
import {
  listRefs,
  PatchOperation,
  Ref,
  refKey,
  RestoreSecretStep,
} from 'reconciliation-health-engine';
import { KeptSecret, KeptSecretStore } from '../../../database/KeptSecretStore';
import { OperationRun, RunStep } from '../run/OperationRun';
import {
  done,
  failed,
  isRefusal,
  skipped,
  StepResult,
} from '../run/StepResult';
import { UnreadableCopyError } from '../run/copyCipher';
import { hasLostNamespace } from '../run/hasLostNamespace';
import { hasSameValues, keepStepsOf, openSecret } from '../run/keptSecrets';
import { raiseAlarm } from '../run/raiseAlarm';
import { checkBeforeWrite } from '../run/checkBeforeWrite';
import { createQuietly } from './createQuietly';
import { withholdingWords } from './withholdingWords';

const HELM_RELEASE = 'meta.helm.sh/release-name';
const OWNERS = 'reconciliation-health/owners';

function pick(
  map: Record<string, string> = {},
  ...keys: string[]
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(map).filter(([key]) => keys.includes(key)),
  );
}

/** Its tracking marks go, since a GitOps tool would prune it for them. Helm's stay under its own name, so that an install adopts it. */
function placed(copy: RawObject, { namespace = '', name }: Ref): RawObject {
  const { labels, annotations } = copy.metadata;
  const isAdoptable =
    name === copy.metadata.name && annotations?.[HELM_RELEASE];
  return {
    ...copy,
    metadata: {
      name,
      namespace,
      labels: pick(
        labels,
        entityAnnotations.kubernetesId,
        ...(isAdoptable ? ['app.kubernetes.io/managed-by'] : []),
      ),
      annotations: {
        ...pick(annotations, OWNERS),
        ...(isAdoptable && {
          [HELM_RELEASE]: isAdoptable,
          'meta.helm.sh/release-namespace': namespace,
        }),
      },
    },
  };
}

async function copiesFor(
  run: OperationRun,
  { ref, restores }: RunStep<RestoreSecretStep>,
): Promise<KeptSecret[]> {
  const { heading, mandate } = run.operation;
  const kept = await new KeptSecretStore(run.services.db).keptWith(
    run.keyOfData(restores.from),
  );
  const { asker } = mandate.request;
  const mayHave = ({ operationId, owners }: KeptSecret) =>
    restores.isOwnCopy
      ? operationId === heading.id
      : asker?.isAdmin ||
        owners.some(owner => asker?.ownershipRefs.includes(owner));
  return kept.filter(one => one.name === ref.name && mayHave(one));
}

function create(run: OperationRun, step: RunStep, ref: Ref, copy: RawObject) {
  return run.send(step, () =>
    createQuietly(run.client, ref, placed(copy, ref)),
  );
}

/** Keys that the new Secret has gained stay. */
function patchBack(live: RawObject, copy: RawObject): PatchOperation[] {
  return Object.entries(copy.data ?? {})
    .map(([key, value]) => ({
      op: 'add' as const,
      path: `/data/${key}`,
      value,
    }))
    .filter(({ path, value }) => valueAt(live, path) !== value);
}

async function putValuesBack(
  run: OperationRun,
  step: RunStep,
  live: RawObject,
  copy: RawObject,
): Promise<void> {
  const patch = patchBack(live, copy);
  if (patch.length > 0)
    await run.send(step, () =>
      withholdingWords(
        run.client.patch({ ...step.ref, uid: live.metadata.uid }, patch),
      ),
    );
}

/** New values may be what the release was changed for, so they stand. */
async function checkValues(
  run: OperationRun,
  step: RunStep,
  live: RawObject | undefined,
  copy: RawObject,
): Promise<string> {
  const name = listRefs([step.ref]);
  if (!live) return `The new install has no ${name}. Its copy is still kept.`;
  if (patchBack(live, copy).length === 0)
    return `${name} has its earlier values.`;
  const message = `The install has given ${name} other values. If the data needs the earlier ones, they are in ${listRefs(
    [await restoreUnderFreeName(run, step, copy, 1)],
  )}.`;
  await raiseAlarm(run, { code: 'secret-replaced', message, ref: step.ref });
  return message;
}

async function restoreOwnCopy(
  run: OperationRun,
  step: RunStep<RestoreSecretStep>,
  copy: RawObject,
): Promise<string> {
  const live = await run.client.get(step.ref);
  if (step.restores.onlyChecks) return checkValues(run, step, live, copy);
  if (live) await putValuesBack(run, step, live, copy);
  else if ((await create(run, step, step.ref, copy)) === 'exists')
    throw new Error(`${listRefs([step.ref])} was created just now.`);
  return `${listRefs([step.ref])} has its earlier values.`;
}

/** It never writes over a Secret. A name that has other values gives way to the next. Gives the name that has these. */
async function restoreUnderFreeName(
  run: OperationRun,
  step: RunStep,
  copy: RawObject,
  from: number,
): Promise<Ref> {
  for (let number = from; ; number++) {
    const suffix = ['', '-retained'][number] ?? `-retained-${number}`;
    const ref = { ...step.ref, name: step.ref.name + suffix };
    const live = await run.client.get(ref);
    if (live && hasSameValues(live, copy)) return ref;
    if (!live && (await create(run, step, ref, copy)) === 'created') return ref;
  }
}

async function restoreReattached(
  run: OperationRun,
  step: RunStep,
  kept: KeptSecret,
  isNewest: boolean,
): Promise<string> {
  const copy = openSecret(run, kept);
  const ref = await restoreUnderFreeName(run, step, copy, isNewest ? 0 : 1);
  const [wanted, got] = [listRefs([step.ref]), listRefs([ref])];
  if (!isNewest) return `An earlier copy of it is in ${got}.`;
  if (ref.name !== step.ref.name)
    return `${wanted} has other values, and was left as it is. The kept ones are in ${got}.`;
  return kept.isHook
    ? `${got} is back, and its values are also in ${listRefs([
        await restoreUnderFreeName(run, step, copy, 1),
      ])}.`
    : `${got} is back.`;
}

export async function runRestoreSecret(
  run: OperationRun,
  step: RunStep<RestoreSecretStep>,
): Promise<StepResult> {
  const { ref, restores } = step;
  const copies = await copiesFor(run, step);
  if (copies.length === 0)
    return skipped('Not needed, since no copy of it was kept.');
  if (await hasLostNamespace(run, ref))
    return failed(
      `${listRefs([ref])} cannot come back, because its namespace was deleted.`,
    );
  const objection =
    !restores.isOwnCopy && (await checkBeforeWrite(run, step)).objection;
  if (objection) return failed(objection);

  const said: string[] = [];
  try {
    for (const kept of copies)
      said.push(
        await (restores.isOwnCopy
          ? restoreOwnCopy(run, step, openSecret(run, kept))
          : restoreReattached(run, step, kept, kept === copies[0])),
      );
  } catch (error) {
    if (error instanceof UnreadableCopyError) return failed(error.message);
    if (!isRefusal(error)) throw error;
    return failed(
      `${listRefs([ref])} could not be put back. Its copy is still kept. ${
        error.message
      }`,
    );
  }
  if (restores.onlyChecks) return done(said.join(' '));
  const data = keepStepsOf(run).find(one => refKey(one.ref) === refKey(ref))
    ?.keeps.with ?? [restores.from];
  await run.changeKeptSecrets(async store => {
    for (const one of data)
      for (const kept of copies)
        await store.noteRestored(run.keyOfData(one), kept);
  });
  return done(said.join(' '));
}

const MEND_GAP_MS = 500;

/**
 * For the wait in which a release is installed, which a wrong password would make fail before any later step.
 * A Secret that is missing is left to Helm, which is about to create it. An error is left to the step itself.
 */
export function secretMenderFor(run: OperationRun): () => Promise<void> {
  const steps = run.steps.flatMap(step =>
    'restores' in step && step.progress.state === 'pending' ? [step] : [],
  );
  let dueAt = 0;
  return async () => {
    if (Date.now() < dueAt) return;
    dueAt = Date.now() + MEND_GAP_MS;
    await Promise.allSettled(
      steps.map(async step => {
        const live = await run.client.get(step.ref);
        const [kept] = live ? await copiesFor(run, step) : [];
        if (!live || !kept) return;
        await (step.restores.onlyChecks ? checkValues : putValuesBack)(
          run,
          step,
          live,
          openSecret(run, kept),
        );
      }),
    );
  };
}
