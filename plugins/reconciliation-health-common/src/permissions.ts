import {
  type BasicPermission,
  createPermission,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import { type Action, actionDefinitions } from 'reconciliation-health-engine';
import type { DataAction } from './RetainedDataList';
import { allActions } from './titleOf';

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
 * Read the logs of an entity's pods, and the log lines in its findings. The cluster must also name the user as an owner of the workload.
 * @public
 */
export const logsReadPermission = createPermission({
  name: 'reconciliation-health.logs.read',
  attributes: { action: 'read' },
  resourceType: 'catalog-entity',
});

/**
 * List retained data. It needs no entity, and shows only the data that names the user as an owner.
 * @public
 */
export const retainedDataReadPermission = createPermission({
  name: 'reconciliation-health.retained-data.read',
  attributes: { action: 'read' },
});

/**
 * See the findings that belong to no entity, and the details of each cluster's scan.
 * @public
 */
export const platformReadPermission = createPermission({
  name: 'reconciliation-health.platform.read',
  attributes: { action: 'read' },
});

/**
 * Silence an entity's findings. The user must also be one of its owners, or an admin.
 * @public
 */
export const findingSilencePermission = createPermission({
  name: 'reconciliation-health.finding.silence',
  attributes: { action: 'update' },
  resourceType: 'catalog-entity',
});

/**
 * Make a maintenance window. It covers the components of the user's own groups, or all for an admin.
 * @public
 */
export const maintenanceSilencePermission = createPermission({
  name: 'reconciliation-health.maintenance.silence',
  attributes: { action: 'update' },
});

/**
 * Acknowledge an incident that the user may see.
 * @public
 */
export const incidentAcknowledgePermission = createPermission({
  name: 'reconciliation-health.incident.acknowledge',
  attributes: { action: 'update' },
});

/**
 * Export the audit of all operations. The config must also list the user among its `auditors` or `admins`.
 * @public
 */
export const auditReadPermission = createPermission({
  name: 'reconciliation-health.audit.read',
  attributes: { action: 'read' },
});

function permissionFor(action: Action) {
  const { effect, scope } = actionDefinitions[action];
  const permission = {
    name: `reconciliation-health.action.${action}`,
    attributes: { action: effect },
  };
  return scope === 'data'
    ? createPermission(permission)
    : createPermission({ ...permission, resourceType: 'catalog-entity' });
}

/**
 * Plan, start, read and cancel an action. The cluster must also name the user as an owner of all that the action
 * touches. Retained data outlives its entity, so its actions have basic permissions; the others are on the entity.
 * @public
 */
export const actionPermissions: Record<
  Exclude<Action, DataAction>,
  ResourcePermission<'catalog-entity'>
> &
  Record<DataAction, BasicPermission> = Object.fromEntries(
  allActions.map(action => [action, permissionFor(action)]),
) as typeof actionPermissions;

/** @public */
export function isDataAction(action: Action): action is DataAction {
  return actionDefinitions[action]?.scope === 'data';
}

/** @public */
export const reconciliationHealthPermissions: (
  | ResourcePermission<'catalog-entity'>
  | BasicPermission
)[] = [
  healthReadPermission,
  logsReadPermission,
  retainedDataReadPermission,
  platformReadPermission,
  findingSilencePermission,
  maintenanceSilencePermission,
  incidentAcknowledgePermission,
  auditReadPermission,
  ...Object.values(actionPermissions),
];
