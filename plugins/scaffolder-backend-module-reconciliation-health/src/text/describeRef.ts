import type { Ref } from 'backstage-plugin-reconciliation-health-common';

export function describeRef({ cluster, kind, namespace, name }: Ref): string {
  const path = [kind, namespace, name].filter(Boolean).join('/');
  return cluster ? `${path} in cluster ${cluster}` : path;
}
