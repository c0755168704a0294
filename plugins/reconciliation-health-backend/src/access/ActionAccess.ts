import type {
  AuthService,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  type AuthorizePermissionRequest,
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import {
  actionPermissions,
  Approval,
  healthReadPermission,
  isDataAction,
  logsReadPermission,
} from 'backstage-plugin-reconciliation-health-common';
import type { Action } from 'reconciliation-health-engine';
import { findEntity } from '../entities/findEntity';
import type { Caller } from './Caller';
import { isAllowed } from './isAllowed';
import { missingPermission } from './obstacleTo';

/** What an operation keeps of who may see it. */
export interface Heading {
  action: Action;
  entityRef?: string;
  startedBy: string;
  consentedTo: string[][];
  entityOwners: string[];
  approval?: Approval;
}

/** Says why the caller may not see an operation, or nothing if they may. */
export type Gate = (heading: Heading) => string | undefined;

/** Checks an action's Backstage permission and, for a stored operation, the cluster's recorded consent. */
export class ActionAccess {
  constructor(
    private readonly services: {
      auth: AuthService;
      catalog: CatalogService;
      permissions: PermissionsService;
    },
  ) {}

  /** The entity as the catalog has it now, and those of the actions that the policy grants on it. */
  async onEntity(
    caller: Caller,
    entityRef: string,
    actions: readonly Action[],
  ): Promise<{ entity: Entity; permitted: Set<Action> }> {
    const entity = await findEntity(
      this.services.catalog,
      entityRef,
      caller.credentials,
    );
    if (!entity) throw new NotFoundError(`No entity ${entityRef} was found`);
    return {
      entity,
      permitted: await this.permitted(caller, entityRef, actions),
    };
  }

  mayReadHealth(
    { credentials }: Caller,
    resourceRef: string,
  ): Promise<boolean> {
    return isAllowed(this.services, credentials, {
      permission: healthReadPermission,
      resourceRef,
    });
  }

  async assertMayRead(caller: Caller, heading: Heading): Promise<void> {
    const gate = await this.gateFor(caller, heading.entityRef, [
      heading.action,
    ]);
    const refusal = gate(heading);
    if (refusal) throw new NotAllowedError(refusal);
  }

  async gateFor(
    caller: Caller,
    entityRef: string | undefined,
    actions: readonly Action[],
  ): Promise<Gate> {
    const isPermitted = await this.permissionTest(caller, entityRef, actions);
    const isOwn = (ref: string) => caller.ownershipRefs.includes(ref);
    return heading => {
      if (!isPermitted(heading))
        return missingPermission(heading.action).reason;
      return caller.isAdmin ||
        heading.consentedTo.some(refs => refs.every(isOwn))
        ? undefined
        : 'When this operation started, the cluster did not name you or your groups as owners of its objects.';
    };
  }

  private async permissionTest(
    caller: Caller,
    entityRef: string | undefined,
    actions: readonly Action[],
  ): Promise<(heading: Heading) => boolean> {
    const { auth, catalog, permissions } = this.services;
    const { credentials } = caller;
    if (!entityRef || (await findEntity(catalog, entityRef, credentials))) {
      const permitted = await this.permitted(caller, entityRef, actions);
      return ({ action }) => permitted.has(action);
    }
    const isHidden = await findEntity(
      catalog,
      entityRef,
      await auth.getOwnServiceCredentials(),
    );
    if (isHidden) return () => false;

    const onEntity = actions.flatMap(action =>
      isDataAction(action) ? [] : [action],
    );
    const decisions = await permissions.authorizeConditional(
      onEntity.map(action => ({ permission: actionPermissions[action] })),
      { credentials },
    );
    return heading =>
      holdsWithoutEntity(
        decisions[onEntity.findIndex(one => one === heading.action)],
        caller,
        heading,
      );
  }

  /** For a caller who may read the operation. */
  async mayReadLogs(caller: Caller, heading: Heading): Promise<boolean> {
    const { catalog, permissions } = this.services;
    const { credentials } = caller;
    const { entityRef } = heading;
    if (entityRef && (await findEntity(catalog, entityRef, credentials))) {
      return isAllowed(this.services, credentials, {
        permission: logsReadPermission,
        resourceRef: entityRef,
      });
    }
    const [decision] = await permissions.authorizeConditional(
      [{ permission: logsReadPermission }],
      { credentials },
    );
    return holdsWithoutEntity(decision, caller, heading);
  }

  /** Given the resource, the permission backend resolves a conditional decision itself. Without one, only basic permissions count. */
  async permitted(
    { credentials }: Caller,
    resourceRef: string | undefined,
    actions: readonly Action[],
  ): Promise<Set<Action>> {
    const asked = actions.flatMap(
      (action): [Action, AuthorizePermissionRequest][] => {
        if (isDataAction(action))
          return [[action, { permission: actionPermissions[action] }]];
        return resourceRef
          ? [[action, { permission: actionPermissions[action], resourceRef }]]
          : [];
      },
    );
    const decisions = await this.services.permissions.authorize(
      asked.map(([, request]) => request),
      { credentials },
    );
    return new Set(
      asked.flatMap(([action], index) =>
        decisions[index].result === AuthorizeResult.ALLOW ? [action] : [],
      ),
    );
  }
}

/** No condition can be tested on an entity that has gone, so a conditional grant holds for those who were involved. */
function holdsWithoutEntity(
  decision: PolicyDecision | undefined,
  caller: Caller,
  { entityOwners, startedBy }: Heading,
): boolean {
  const wasInvolved =
    caller.isAdmin ||
    caller.name === startedBy ||
    entityOwners.some(owner => caller.ownershipRefs.includes(owner));
  return (
    decision?.result === AuthorizeResult.ALLOW ||
    (decision?.result === AuthorizeResult.CONDITIONAL && wasInvolved)
  );
}
