import { createPermission } from '@backstage/plugin-permission-common';

/**
 * See an entity's health. Its resource is the catalog entity, so the catalog's own conditions, such as
 * "is owner", apply to it.
 * @public
 */
export const healthReadPermission = createPermission({
  name: 'reconciliation-health.health.read',
  attributes: { action: 'read' },
  resourceType: 'catalog-entity',
});

/**
 * See the log lines in an entity's findings. The cluster must also name the user as an owner of the workload.
 * @public
 */
export const logsReadPermission = createPermission({
  name: 'reconciliation-health.logs.read',
  attributes: { action: 'read' },
  resourceType: 'catalog-entity',
});

/** @public */
export const reconciliationHealthPermissions = [
  healthReadPermission,
  logsReadPermission,
];
