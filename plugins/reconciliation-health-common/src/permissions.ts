import {
  createPermission,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import type { Action } from 'reconciliation-health-engine';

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

function actionPermission(action: Action, effect: 'update' | 'delete') {
  return createPermission({
    name: `reconciliation-health.action.${action}`,
    attributes: { action: effect },
    resourceType: 'catalog-entity',
  });
}

/**
 * Plan, start, read and cancel an action on an entity. The cluster must also name the user as an owner of all that the
 * action touches.
 * @public
 */
export const actionPermissions: Record<
  Action,
  ResourcePermission<'catalog-entity'>
> = {
  'purge-job': actionPermission('purge-job', 'delete'),
  'rerun-job': actionPermission('rerun-job', 'update'),
  'release-claim': actionPermission('release-claim', 'delete'),
  'retry-release': actionPermission('retry-release', 'update'),
  'uninstall-release': actionPermission('uninstall-release', 'delete'),
  decommission: actionPermission('decommission', 'delete'),
  finalize: actionPermission('finalize', 'delete'),
  'reattach-data': actionPermission('reattach-data', 'update'),
  'purge-data': actionPermission('purge-data', 'delete'),
};

/** @public */
export const reconciliationHealthPermissions = [
  healthReadPermission,
  logsReadPermission,
  ...Object.values(actionPermissions),
];
