import {
  AuthorizeResult,
  type ConditionalPolicyDecision,
  type PermissionCondition,
  type PermissionCriteria,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import { PLUGIN_ID } from './pluginId';

/**
 * One of this plugin's permissions on an entity, as it is asked for under `permissions.ownResourceTypes`: its resource
 * type is its name. The RBAC plugin before version 8 cannot tell apart conditions on permissions that share a type and an action.
 * @public
 */
export function withOwnResourceType(
  permission: ResourcePermission<'catalog-entity'>,
): ResourcePermission {
  return { ...permission, resourceType: permission.name };
}

/**
 * A policy's answer with the catalog's conditions, with or without `permissions.ownResourceTypes`. Pass the permission
 * of the request, since only that has the resource type in force.
 * @public
 */
export function createEntityConditionalDecision(
  permission: ResourcePermission,
  conditions: PermissionCriteria<PermissionCondition<'catalog-entity'>>,
): ConditionalPolicyDecision {
  const { resourceType } = permission;
  return {
    result: AuthorizeResult.CONDITIONAL,
    pluginId: resourceType === 'catalog-entity' ? 'catalog' : PLUGIN_ID,
    resourceType,
    conditions: retype(conditions, resourceType),
  };
}

type Criteria = PermissionCriteria<PermissionCondition>;

function retype(criteria: Criteria, resourceType: string): Criteria {
  const each = ([first, ...rest]: Criteria[]): [Criteria, ...Criteria[]] => [
    retype(first, resourceType),
    ...rest.map(one => retype(one, resourceType)),
  ];
  if ('allOf' in criteria) return { allOf: each(criteria.allOf) };
  if ('anyOf' in criteria) return { anyOf: each(criteria.anyOf) };
  if ('not' in criteria) return { not: retype(criteria.not, resourceType) };
  return { ...criteria, resourceType };
}
