import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type { KubeObject } from '../../kube/types';
import type { Requeue } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import type { DataBox, DataStore } from './types';

const measureEveryMs = 5000;

export async function boundStore(
  { client }: StandInContext,
  box: DataBox,
): Promise<DataStore | undefined> {
  const stores = await client.list<DataStore>(kinds.dataStore);
  return stores.find(
    ({ spec, status }) =>
      status.phase === 'Bound' && spec.boxUid === box.metadata.uid,
  );
}

/** Takes the store reserved for the box, or else makes an empty one. A matching origin gives no right to a store. */
export async function bindStore(
  context: StandInContext,
  box: DataBox,
): Promise<KubeObject> {
  const { client, paths } = context;
  const { namespace, name, uid } = box.metadata;
  const binding = { origin: { namespace, name }, boxUid: uid };
  const reserved = (await client.list<DataStore>(kinds.dataStore)).find(
    ({ spec: { reservedFor, purge }, status }) =>
      status.phase === 'Unbound' &&
      !purge &&
      reservedFor?.name === name &&
      reservedFor.namespace === namespace,
  );
  if (reserved)
    return change(context, reserved, {
      spec: { ...binding, reservedFor: null },
      status: { phase: 'Bound' },
    });

  const metadata = { name: `store-${uid}` };
  mkdirSync(paths.store(metadata.name), { recursive: true });
  return client.create({
    ...kinds.dataStore,
    metadata,
    spec: binding,
    status: { phase: 'Bound', sizeBytes: 0 },
  });
}

export async function unbindStore(
  context: StandInContext,
  store: DataStore,
): Promise<void> {
  await change(context, store, {
    spec: { purge: null },
    status: { phase: 'Unbound', sizeBytes: sizeOf(context, store) },
  });
}

export async function destroyStore(
  { client, paths }: StandInContext,
  store: DataStore,
): Promise<void> {
  rmSync(paths.store(store.metadata.name), { recursive: true, force: true });
  await client.delete(refOf(store));
}

/** Drops a purge asked of a bound store, so that it cannot strike later. */
export async function reconcileStore(
  context: StandInContext,
  store: DataStore,
): Promise<Requeue | void> {
  const { spec, status } = store;
  if (spec.purge && status.phase === 'Unbound')
    return destroyStore(context, store);
  const sizeBytes = sizeOf(context, store);
  if (spec.purge || sizeBytes !== status.sizeBytes)
    await change(context, store, {
      spec: { purge: null },
      status: { sizeBytes },
    });
  return measureEveryMs;
}

/** A DataStore has no status subresource, so its spec and phase change together or not at all. */
function change(
  { client }: StandInContext,
  store: DataStore,
  patch: object,
): Promise<KubeObject> {
  return client.patch(refOf(store), {
    metadata: { resourceVersion: store.metadata.resourceVersion },
    ...patch,
  });
}

function sizeOf({ paths }: StandInContext, store: DataStore): number {
  const dir = paths.store(store.metadata.name);
  if (!existsSync(dir)) return 0;
  return readdirSync(dir, { recursive: true, encoding: 'utf8' })
    .map(file => statSync(join(dir, file)))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}
