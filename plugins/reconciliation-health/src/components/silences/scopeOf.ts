import type { MaintenanceWindow } from 'backstage-plugin-reconciliation-health-common';

export function scopeOf({ cluster, namespace }: MaintenanceWindow): string {
  return namespace
    ? `namespace ${namespace} in cluster ${cluster}`
    : `cluster ${cluster}`;
}
