import { isDeepStrictEqual } from 'node:util';
import type { PatchOperation, Ref } from 'reconciliation-health-engine';
import { PreconditionFailed } from './PreconditionFailed';
import type { RawObject } from './RawObject';
import { isContainer, valueAt } from './valueAt';

const uidPath = '/metadata/uid';

function isSame(a: unknown, b: unknown): boolean {
  const asSent = (value: unknown) => JSON.parse(JSON.stringify(value ?? null));
  return isDeepStrictEqual(asSent(a), asSent(b));
}

/** Outermost first. */
function parentsOf(pointer: string): string[] {
  const tokens = pointer.split('/');
  return tokens.slice(2).map((_, at) => tokens.slice(0, at + 2).join('/'));
}

function holds(
  live: RawObject,
  { op, path, value }: PatchOperation,
  failedTests: PatchOperation[],
): boolean {
  const current = valueAt(live, path);
  if (op === 'remove') return current === undefined;
  if (path.endsWith('/-')) {
    const list = valueAt(live, path.slice(0, -2));
    return Array.isArray(list) && list.some(item => isSame(item, value));
  }
  // A controller may since have added to what we set, as when it binds a reserved volume.
  const hasMovedOn = failedTests.some(test => test.path.startsWith(`${path}/`));
  if (hasMovedOn && isContainer(value) && isContainer(current)) {
    return Object.keys(value).every(key => isSame(value[key], current[key]));
  }
  return isSame(current, value);
}

/** What to send for this state of the object, or nothing if the patch is already in effect. */
export function preparePatch(
  ref: Ref,
  live: RawObject,
  operations: readonly PatchOperation[],
): PatchOperation[] | undefined {
  const { uid, resourceVersion } = live.metadata;
  const failedTests = operations.filter(
    ({ op, path, value }) =>
      op === 'test' && !isSame(valueAt(live, path), value),
  );
  if (
    (ref.uid && ref.uid !== uid) ||
    failedTests.some(({ path }) => path === uidPath)
  ) {
    throw new PreconditionFailed(ref, 'replaced');
  }
  const changes = operations.filter(({ op }) => op !== 'test');
  if (
    changes.length > 0 &&
    changes.every(change => holds(live, change, failedTests))
  )
    return undefined;
  if (failedTests.length > 0)
    throw new PreconditionFailed(ref, 'changed', failedTests[0].path);

  const missingParents = new Set(
    changes
      .flatMap(({ op, path }) => (op === 'add' ? parentsOf(path) : []))
      .filter(path => !isContainer(valueAt(live, path))),
  );
  const prelude: PatchOperation[] = [{ op: 'test', path: uidPath, value: uid }];
  // Adding a parent would wipe one that somebody has made since our read.
  if (missingParents.size > 0) {
    prelude.push({
      op: 'test',
      path: '/metadata/resourceVersion',
      value: resourceVersion,
    });
  }
  for (const path of missingParents) {
    const isList = changes.some(change => change.path === `${path}/-`);
    prelude.push({ op: 'add', path, value: isList ? [] : {} });
  }
  return [...prelude, ...operations];
}
