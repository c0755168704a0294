import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type { KubeObject } from '../../kube/types';
import { isTracked } from './compare';
import {
  argoAnnotation,
  resourcesFinalizer,
  syncOption,
  waveOf,
} from './conventions';
import type { Application, Member } from './types';

export function isResourcesFinalizer(finalizer: string): boolean {
  return finalizer.split('/')[0] === resourcesFinalizer;
}

/** Deletes the highest remaining wave, if it may. Says whether nothing is left to delete. A halt sets no condition. */
export async function cascade(
  client: KubeClient,
  app: Application,
  members: Member[],
): Promise<boolean> {
  const remaining = members.flatMap(({ live }) =>
    live && isTracked(app, live) ? [live] : [],
  );
  // Even an object that the cascade would spare halts it while terminating.
  if (remaining.some(live => live.metadata.deletionTimestamp)) return false;
  const doomed = remaining.filter(live => !isSpared(app, live));
  if (doomed.length === 0) return true;

  const { deletionTimestamp = '', finalizers = [] } = app.metadata;
  const isApproved =
    Date.parse(argoAnnotation(app, 'deletion-approved') ?? '') >=
    Date.parse(deletionTimestamp);
  if (
    !isApproved &&
    doomed.some(live => syncOption(app, live, 'Delete') === 'confirm')
  )
    return false;

  const highest = Math.max(...doomed.map(waveOf));
  const propagationPolicy = finalizers.includes(
    `${resourcesFinalizer}/background`,
  )
    ? 'Background'
    : 'Foreground';
  await Promise.all(
    doomed
      .filter(live => waveOf(live) === highest)
      .map(live => client.delete(refOf(live), { propagationPolicy })),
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
