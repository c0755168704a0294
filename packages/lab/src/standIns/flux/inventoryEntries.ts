import { joinApiVersion, splitApiVersion } from '../../kube/splitApiVersion';
import type { KubeObject, ObjectRef } from '../../kube/types';

export interface InventoryEntry {
  id: string;
  v: string;
}

export function toEntry({
  apiVersion,
  kind,
  metadata,
}: KubeObject): InventoryEntry {
  const { group, version } = splitApiVersion(apiVersion);
  return {
    id: [
      metadata.namespace ?? '',
      metadata.name.replaceAll(':', '__'),
      group,
      kind,
    ].join('_'),
    v: version,
  };
}

export function fromEntry({ id, v }: InventoryEntry): ObjectRef {
  const [namespace, name, group, kind] =
    id.match(/^([^_]*)_(.+)_([^_]*)_([^_]+)$/)?.slice(1) ?? [];
  return {
    apiVersion: joinApiVersion(group, v),
    kind,
    namespace: namespace || undefined,
    name: name.replaceAll('__', ':'),
  };
}
