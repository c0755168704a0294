import type { KubeClient } from '../../../kube/KubeClient';
import type { ObjectRef } from '../../../kube/types';
import { fromEntry, hasSetting, isIgnored, ownerLabels } from './inventory';
import type { InventoryEntry, Kustomization } from './types';

/** Deletes the entries that still belong to the Kustomization and have not opted out. Gives those, without waiting. */
export async function prune(
  client: KubeClient,
  owner: Kustomization,
  entries: InventoryEntry[],
): Promise<ObjectRef[]> {
  const deleted = [];
  for (const ref of entries.map(fromEntry).reverse()) {
    const live = await client.get(ref);
    const isOwned = Object.entries(ownerLabels(owner)).every(
      ([key, value]) => live?.metadata.labels?.[key] === value,
    );
    if (!isOwned || isIgnored(live) || hasSetting(live, 'prune', 'disabled'))
      continue;
    await client.delete(ref);
    deleted.push(ref);
  }
  return deleted;
}
