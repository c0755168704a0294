import { ignoreStatus } from '../../kube/KubeError';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type { KubeObject } from '../../kube/types';
import { messageOf } from '../../util/messageOf';
import { toDesired, trackedObjects } from './compare';
import {
  idOf,
  isApprovedSince,
  resourceKey,
  resourcesFinalizer,
  syncOption,
  waveOf,
} from './conventions';
import { healthOf } from './healthOf';
import {
  type DeleteHookType,
  deleteHookFinalizers,
  hasDeletePolicy,
  isHook,
  isHookOf,
} from './hooks';
import type { Rendered } from './Repository';
import type { Application, Pass } from './types';

const foreground = { propagationPolicy: 'Foreground' } as const;
const { PreDelete, PostDelete } = deleteHookFinalizers;

export function isArgoFinalizer(finalizer: string): boolean {
  return [resourcesFinalizer, PreDelete, PostDelete].includes(
    finalizer.split('/')[0],
  );
}

/** Works on the first of Argo CD's finalizers that is left, and gives it once its work is done. */
export async function advanceDeletion(
  pass: Pass,
  inGit: Rendered,
): Promise<string | undefined> {
  const hooks = await toDesired(pass, inGit.objects?.filter(isHook) ?? []);
  const live = await trackedObjects(pass, hooks);
  const run = async (type: DeleteHookType) => {
    if (inGit.error) throw new Error(inGit.error);
    return runHooks(pass, type, hooks, live);
  };
  const stages: Record<string, () => Promise<boolean>> = {
    [PreDelete]: () =>
      run('PreDelete').catch(error => {
        throw new Error(
          `error executing pre-delete hooks: ${messageOf(error)}`,
        );
      }),
    [resourcesFinalizer]: () => cascade(pass, live, 'Foreground'),
    [`${resourcesFinalizer}/foreground`]: () =>
      cascade(pass, live, 'Foreground'),
    [`${resourcesFinalizer}/background`]: () =>
      cascade(pass, live, 'Background'),
    [PostDelete]: () => run('PostDelete'),
    [`${PreDelete}/cleanup`]: () => cleanUp(pass, 'PreDelete', live),
    [`${PostDelete}/cleanup`]: () => cleanUp(pass, 'PostDelete', live),
  };
  const next = Object.keys(stages).find(finalizer =>
    pass.app.metadata.finalizers?.includes(finalizer),
  );
  return next && (await stages[next]()) ? next : undefined;
}

/** Deletes the highest remaining wave, if it may. A halt sets no condition. */
async function cascade(
  { app, destination }: Pass,
  remaining: KubeObject[],
  propagationPolicy: 'Foreground' | 'Background',
): Promise<boolean> {
  // Even an object that the cascade would spare halts it while terminating.
  if (remaining.some(live => live.metadata.deletionTimestamp)) return false;
  const doomed = remaining.filter(live => !isSpared(app, live));
  if (doomed.length === 0) return true;

  const asking = new Set(
    app.status.resources
      ?.filter(one => one.requiresDeletionConfirmation)
      .map(resourceKey),
  );
  if (
    doomed.some(live => asking.has(resourceKey(idOf(live)))) &&
    !isApprovedSince(app, app.metadata.deletionTimestamp)
  )
    return false;

  const highest = Math.max(...doomed.map(waveOf));
  await Promise.all(
    doomed
      .filter(live => waveOf(live) === highest)
      .map(live =>
        destination.client.delete(refOf(live), { propagationPolicy }),
      ),
  );
  return false;
}

function isSpared(app: Application, live: KubeObject): boolean {
  return (
    live.kind === kinds.crd.kind ||
    syncOption(app, live, 'Delete') === 'false' ||
    live.metadata.annotations?.['helm.sh/resource-policy'] === 'keep'
  );
}

/** A hook that has failed is deleted, so that the next pass creates it again. */
async function runHooks(
  { destination: { client } }: Pass,
  type: DeleteHookType,
  hooks: KubeObject[],
  live: KubeObject[],
): Promise<boolean> {
  const running = live.filter(one => isHookOf(one, type));
  const started = new Set(running.map(one => resourceKey(idOf(one))));
  const missing = hooks.filter(
    hook => isHookOf(hook, type) && !started.has(resourceKey(idOf(hook))),
  );
  const created = await Promise.all(
    missing.map(hook => client.create(hook).catch(ignoreStatus(409))),
  );
  if (created.some(Boolean)) return false;

  const failed = running.filter(hook => healthOf(hook) === 'Degraded');
  if (failed.length > 0) {
    for (const hook of failed) await client.delete(refOf(hook), foreground);
    const names = failed.map(({ metadata: m }) => `${m.namespace}/${m.name}`);
    throw new Error(`${type} hook(s) failed: ${names.join(', ')}`);
  }
  return running.every(hook => healthOf(hook) !== 'Progressing');
}

/** A hook without a delete policy for its outcome is left behind. */
async function cleanUp(
  { destination: { client } }: Pass,
  type: DeleteHookType,
  live: KubeObject[],
): Promise<boolean> {
  const hooks = live.filter(one => isHookOf(one, type));
  const policy = hooks.some(hook => healthOf(hook) === 'Degraded')
    ? 'HookFailed'
    : 'HookSucceeded';
  const doomed = hooks.filter(hook => hasDeletePolicy(hook, policy));
  for (const hook of doomed) await client.delete(refOf(hook), foreground);
  return doomed.length === 0;
}
