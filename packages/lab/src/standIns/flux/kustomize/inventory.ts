import { joinApiVersion, splitApiVersion } from '../../../kube/splitApiVersion';
import type { KubeObject, ObjectRef } from '../../../kube/types';
import type { InventoryEntry, Kustomization } from './types';

const prefix = 'kustomize.toolkit.fluxcd.io';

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

export function ownerLabels({ metadata }: Kustomization) {
  return {
    [`${prefix}/name`]: metadata.name,
    [`${prefix}/namespace`]: metadata.namespace,
  };
}

/** Flux reads its per-object settings from labels and annotations alike. */
export function hasSetting(
  object: KubeObject | undefined,
  name: 'prune' | 'reconcile' | 'ssa',
  value: string,
): boolean {
  const { labels, annotations } = object?.metadata ?? {};
  return [labels, annotations].some(
    map => map?.[`${prefix}/${name}`]?.toLowerCase() === value,
  );
}

export function isIgnored(object: KubeObject | undefined): boolean {
  return (
    hasSetting(object, 'reconcile', 'disabled') ||
    hasSetting(object, 'ssa', 'ignore')
  );
}
