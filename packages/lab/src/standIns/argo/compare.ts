import { isDeepStrictEqual } from 'node:util';
import type { KubeClient } from '../../kube/KubeClient';
import { refOf } from '../../kube/refOf';
import { joinApiVersion, splitApiVersion } from '../../kube/splitApiVersion';
import type { KubeObject } from '../../kube/types';
import { deepMerge } from '../../util/deepMerge';
import { placeObject } from '../runtime/placeObject';
import {
  argoAnnotation,
  fieldManager,
  syncOption,
  trackingId,
  waveOf,
} from './conventions';
import type { Application, Member, ResourceStatus } from './types';

/** Pairs the objects in Git with the live ones, and adds tracked objects that have left Git. */
export async function compare(
  client: KubeClient,
  app: Application,
  inGit: KubeObject[],
): Promise<Member[]> {
  const members: Member[] = [];
  for (const manifest of inGit) {
    const placed = await placeObject(
      client,
      manifest,
      manifest.metadata.namespace ?? app.spec.destination.namespace,
    );
    const annotations = {
      'argocd.argoproj.io/tracking-id': trackingId(app, placed),
    };
    const desired = deepMerge(placed, { metadata: { annotations } });
    const live = await client.get(refOf(desired));
    members.push({
      object: live ?? desired,
      desired,
      live,
      isSynced: !!live && (await matches(client, desired, live)),
    });
  }

  const wanted = new Set(members.map(({ object }) => trackingId(app, object)));
  for (const { group, version, kind, namespace, name } of app.status
    ?.resources ?? []) {
    const known = {
      apiVersion: joinApiVersion(group, version),
      kind,
      metadata: { namespace, name },
    };
    const live = wanted.has(trackingId(app, known))
      ? undefined
      : await client.get(refOf(known));
    if (live && isTracked(app, live))
      members.push({ object: live, live, isSynced: false });
  }
  return members;
}

export function isTracked(app: Application, live: KubeObject): boolean {
  return argoAnnotation(live, 'tracking-id') === trackingId(app, live);
}

/** Has no `health`, like Argo CD's since 3.0. */
export function toResourceStatus(
  app: Application,
  { object, desired, isSynced }: Member,
): ResourceStatus {
  const { group, version } = splitApiVersion(object.apiVersion);
  return {
    group: group || undefined,
    version,
    kind: object.kind,
    namespace: object.metadata.namespace,
    name: object.metadata.name,
    status: isSynced ? 'Synced' : 'OutOfSync',
    syncWave: waveOf(object) || undefined,
    requiresPruning: !desired || undefined,
    requiresDeletionConfirmation:
      syncOption(app, object, 'Delete') === 'confirm' || undefined,
  };
}

async function matches(
  client: KubeClient,
  desired: KubeObject,
  live: KubeObject,
): Promise<boolean> {
  const content = ({
    metadata: { labels, annotations },
    status: _status,
    ...rest
  }: KubeObject) => ({ labels, annotations, rest });
  const predicted = await client
    .apply(desired, fieldManager, { dryRun: true })
    .catch(() => undefined);
  return !!predicted && isDeepStrictEqual(content(predicted), content(live));
}
