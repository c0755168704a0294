import type { KubeObject } from '../../../kube/types';
import type { Kustomization } from './types';

const prefix = 'kustomize.toolkit.fluxcd.io';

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
