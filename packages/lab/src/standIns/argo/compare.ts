import { isDeepStrictEqual } from 'node:util';
import type { KubeClient } from '../../kube/KubeClient';
import { refOf } from '../../kube/refOf';
import { joinApiVersion } from '../../kube/splitApiVersion';
import type { KubeObject } from '../../kube/types';
import { placeObject } from '../runtime/placeObject';
import {
  fieldManager,
  idOf,
  resourceKey,
  syncOption,
  waveOf,
} from './conventions';
import { isHook } from './hooks';
import { hasCopiedId, isTracked, withTracking } from './tracking';
import type { Application, Member, Pass, ResourceStatus } from './types';

/** The objects in Git as they would be applied. */
export function toDesired(
  pass: Pass,
  inGit: KubeObject[],
): Promise<KubeObject[]> {
  const { app, destination } = pass;
  return Promise.all(
    inGit.map(async manifest => {
      destination.follow(manifest);
      const namespace =
        manifest.metadata.namespace ?? app.spec.destination.namespace;
      return withTracking(
        pass,
        await placeObject(destination.client, manifest, namespace),
      );
    }),
  );
}

/** Pairs the objects in Git with the live ones, and adds the other live objects that are tracked. */
export async function compare(
  pass: Pass,
  inGit: KubeObject[],
): Promise<Member[]> {
  const { client } = pass.destination;
  const all = await toDesired(pass, inGit);
  const members = await Promise.all(
    all
      .filter(desired => !isHook(desired))
      .map(async desired => {
        const live = await client.get(refOf(desired));
        const isSynced = !!live && (await matches(client, desired, live));
        const object = live ?? desired;
        return { object, desired, live, isSynced, isBystander: false };
      }),
  );
  const extra = await trackedObjects(
    pass,
    all.filter(isHook),
    new Set(members.map(({ object }) => resourceKey(idOf(object)))),
  );
  return [
    ...members,
    ...extra.map(live => ({
      object: live,
      live,
      isSynced: false,
      isBystander: isHook(live) || hasCopiedId(pass, live),
    })),
  ];
}

/** Freshly read. An object with an owner counts only while the Application lists it. */
export async function trackedObjects(
  pass: Pass,
  hooks: KubeObject[],
  except = new Set<string>(),
): Promise<KubeObject[]> {
  const { app, destination } = pass;
  const unowned = destination
    .known()
    .filter(known => isTracked(pass, known) && !known.metadata.ownerReferences);
  const candidates = new Map(
    [...(app.status.resources ?? []), ...[...unowned, ...hooks].map(idOf)].map(
      id => [resourceKey(id), id],
    ),
  );
  const found = await Promise.all(
    [...candidates]
      .filter(([key]) => !except.has(key))
      .map(([, { group, version, ...ref }]) =>
        destination.client.get({
          ...ref,
          apiVersion: joinApiVersion(group, version),
        }),
      ),
  );
  return found.flatMap(live => (live && isTracked(pass, live) ? [live] : []));
}

/** Has no `health`, like Argo CD's since 3.0. */
export function toResourceStatus(
  app: Application,
  { object, desired, isSynced, isBystander }: Member,
): ResourceStatus {
  const status = isSynced ? 'Synced' : 'OutOfSync';
  return {
    ...idOf(object),
    status: isBystander ? undefined : status,
    hook: isHook(object) || undefined,
    syncWave: waveOf(object) || undefined,
    requiresPruning: (isBystander ? isHook(object) : !desired) || undefined,
    requiresDeletionConfirmation:
      [object, desired].some(
        one => one && syncOption(app, one, 'Delete') === 'confirm',
      ) || undefined,
  };
}

/** Argo CD applies a custom resource's list as a whole, so a parent fights the finalizers that its child's hooks add. */
export function hasOtherFinalizers(
  { kind, metadata: { finalizers } }: KubeObject,
  live: KubeObject,
): boolean {
  return (
    kind === 'Application' &&
    !!finalizers &&
    !live.metadata.deletionTimestamp &&
    !isDeepStrictEqual(finalizers, live.metadata.finalizers ?? [])
  );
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
  if (hasOtherFinalizers(desired, live)) return false;
  const predicted = await client
    .apply(desired, fieldManager, { dryRun: true })
    .catch(() => undefined);
  return !!predicted && isDeepStrictEqual(content(predicted), content(live));
}
