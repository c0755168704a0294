import { isDeepStrictEqual } from 'node:util';
import {
  PreconditionFailed,
  type RawObject,
  valueAt,
} from 'backstage-plugin-reconciliation-health-node';
import {
  listRefs,
  type PatchOperation,
  type PatchStep,
  type Ref,
  refKey,
} from 'reconciliation-health-engine';
import type { Overwritten, StepProgress } from '../../store/StoredOperation';
import type { OperationRun, RunStep } from '../run/OperationRun';

/** An autoscaler with an empty `behavior` scales differently from one with none. Metadata is shared, and keeps its maps. */
function createdParentOf(live: RawObject, path: string): string | undefined {
  const tokens = path.split('/');
  return tokens[1] === 'metadata'
    ? undefined
    : tokens
        .slice(2)
        .map((_, at) => tokens.slice(0, at + 2).join('/'))
        .find(parent => valueAt(live, parent) === undefined);
}

/** What a patch is about to change, but for fields whose original an earlier step has saved. */
export async function overwrittenBy(
  run: OperationRun,
  { ref, patch, index }: RunStep<PatchStep>,
): Promise<Overwritten[]> {
  const { client } = run;
  const live = await client.get(ref);
  if (!live || live.metadata.uid !== ref.uid)
    throw new PreconditionFailed(ref, live ? 'replaced' : 'gone');
  const saved = run.steps
    .filter(step => step.index < index && refKey(step.ref) === refKey(ref))
    .flatMap(({ progress: { overwritten = [] } }) =>
      overwritten.map(({ path }) => path),
    );
  return patch
    .filter(
      ({ op, path, value }) =>
        op !== 'test' &&
        !saved.includes(path) &&
        !isDeepStrictEqual(valueAt(live, path), value),
    )
    .map(({ op, path, value }) => ({
      path,
      written: value,
      original: valueAt(live, path),
      createdParent: op === 'add' ? createdParentOf(live, path) : undefined,
    }));
}

function isStanding(
  live: RawObject | undefined,
  { uid }: Ref,
): live is RawObject {
  return (
    live !== undefined &&
    live.metadata.uid === uid &&
    !live.metadata.deletionTimestamp
  );
}

/** Puts back the fields that still hold what the patch wrote. A later change by someone else stands. Gives nothing where the patch stays in effect. */
export async function undoPatch(
  run: OperationRun,
  { ref, forNamespace, progress: { overwritten } }: RunStep<PatchStep>,
  { onlyLook }: { onlyLook: boolean },
): Promise<StepProgress['restored']> {
  const { client } = run;
  if (forNamespace && !isStanding(await client.get(forNamespace), forNamespace))
    return {
      state: 'left',
      detail: `Not undone, since ${listRefs([forNamespace])} was deleted.`,
    };
  const live = await client.get(ref);
  if (!isStanding(live, ref))
    return {
      state: 'left',
      detail: 'Not undone, since the object was deleted.',
    };

  // Version 1 saved what it overwrote only for a pause.
  if (!overwritten) return undefined;
  const holds = (path: string, value: unknown) =>
    isDeepStrictEqual(valueAt(live, path), value);
  const ours = overwritten.filter(({ path, written }) => holds(path, written));
  const isBack = overwritten.every(({ path, original }) =>
    holds(path, original),
  );
  if (isBack) return { state: 'restored', detail: 'Undone.' };
  if (ours.length === 0)
    return {
      state: 'left',
      detail: 'Not undone, since something else has changed it.',
    };

  if (onlyLook) return undefined;

  const changes = new Map<string, PatchOperation>();
  for (const { path, original, createdParent } of ours) {
    const at = (ours.length === overwritten.length && createdParent) || path;
    changes.set(
      at,
      original === undefined
        ? { op: 'remove', path: at }
        : { op: 'add', path: at, value: original },
    );
  }
  await run.save();
  await client.patch(ref, [
    ...ours
      .filter(({ written }) => written !== undefined)
      .map(({ path, written }) => ({
        op: 'test' as const,
        path,
        value: written,
      })),
    ...changes.values(),
  ]);
  return { state: 'restored', detail: 'Undone.' };
}
