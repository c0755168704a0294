import type { Ref } from 'backstage-plugin-reconciliation-health-common';

export function describeRef({ kind, namespace, name }: Ref): string {
  return [kind, namespace, name].filter(Boolean).join('/');
}
