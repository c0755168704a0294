import { isDeepStrictEqual } from 'node:util';
import {
  type RawObject,
  valueAt,
} from 'backstage-plugin-reconciliation-health-node';
import type {
  PatchOperation,
  PatchStep,
  Ref,
} from 'reconciliation-health-engine';
import type { OperationRun } from '../OperationRun';
import { stepsOf } from '../protectiveSteps';
import type { Overwritten, StepProgress } from '../../store/StoredOperation';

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

/** What a pause is about to overwrite, but for fields whose original an earlier pause has saved. */
export function overwrittenBy(
  run: OperationRun,
  { ref, patch }: PatchStep,
  live: RawObject,
): Overwritten[] {
  const saved = stepsOf(run.operation)
    .filter(({ step }) => step.ref.uid === ref.uid)
    .flatMap(({ overwritten = [] }) => overwritten.map(({ path }) => path));
  return patch
    .filter(({ op, path }) => op !== 'test' && !saved.includes(path))
    .map(({ op, path, value }) => ({
      path,
      written: value,
      original: valueAt(live, path),
      createdParent: op === 'add' ? createdParentOf(live, path) : undefined,
    }));
}

/** Puts back the fields that still hold what the pause wrote. A later change by someone else stands. */
export async function undoPause(
  run: OperationRun,
  ref: Ref,
  overwritten: Overwritten[],
): Promise<StepProgress['restored']> {
  const { client } = await run.cluster();
  const live = await client.get(ref);
  if (!live || live.metadata.uid !== ref.uid || live.metadata.deletionTimestamp)
    return {
      state: 'left',
      detail: 'Not undone, since the object was deleted.',
    };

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
