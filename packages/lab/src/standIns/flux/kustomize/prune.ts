import type { KubeClient } from '../../../kube/KubeClient';
import type { ObjectRef } from '../../../kube/types';
import { messageOf } from '../../../util/messageOf';
import { fromEntry, type InventoryEntry } from '../inventoryEntries';
import { labelOf } from '../labelOf';
import { inApplyOrder } from './inApplyOrder';
import { hasSetting, isIgnored, ownerLabels } from './settings';
import type { Kustomization } from './types';

interface Pruned {
  deleted: ObjectRef[];
  /** What could not be read or deleted, and `error` says why. */
  survivors: InventoryEntry[];
  error?: string;
}

/** Deletes the entries that still belong to the Kustomization and have not opted out. Waits for none, and stops for none. */
export async function prune(
  client: KubeClient,
  owner: Kustomization,
  entries: InventoryEntry[],
): Promise<Pruned> {
  const deleted = [];
  const survivors = [];
  let errors = '';
  const refs = entries.map(entry => ({ ...fromEntry(entry), entry }));
  for (const { entry, ...ref } of inApplyOrder(refs).reverse()) {
    let doing = 'query';
    try {
      const live = await client.get(ref);
      const isOwned = Object.entries(ownerLabels(owner)).every(
        ([key, value]) => live?.metadata.labels?.[key] === value,
      );
      if (!isOwned || isIgnored(live) || hasSetting(live, 'prune', 'disabled'))
        continue;
      doing = 'delete';
      await client.delete(ref);
      deleted.push(ref);
    } catch (error) {
      survivors.push(entry);
      errors += `${labelOf(ref)} ${doing} failed: ${messageOf(error)};`;
    }
  }
  return {
    deleted,
    survivors,
    error: errors ? `delete failed, errors: ${errors}` : undefined,
  };
}
