import type { Ref } from 'backstage-plugin-reconciliation-health-common';

/** A React key for an object. */
export function refId(ref: Ref, cluster = ''): string {
  return [
    ref.cluster ?? cluster,
    ref.group,
    ref.kind,
    ref.namespace,
    ref.name,
  ].join('/');
}
