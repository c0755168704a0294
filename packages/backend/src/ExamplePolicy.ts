import type { UserInfoService } from '@backstage/backend-plugin-api';
import { catalogConditions } from '@backstage/plugin-catalog-backend/alpha';
import { catalogEntityDeletePermission } from '@backstage/plugin-catalog-common/alpha';
import { kubernetesProxyPermission } from '@backstage/plugin-kubernetes-common';
import {
  AuthorizeResult,
  isPermission,
  isReadPermission,
  isResourcePermission,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import type {
  PermissionPolicy,
  PolicyQuery,
  PolicyQueryUser,
} from '@backstage/plugin-permission-node';
import {
  createScaffolderTaskConditionalDecision,
  scaffolderTaskConditions,
} from '@backstage/plugin-scaffolder-backend/alpha';
import {
  actionExecutePermission,
  taskCancelPermission,
  taskCreatePermission,
  taskReadPermission,
} from '@backstage/plugin-scaffolder-common/alpha';
import {
  actionPermissions,
  createEntityConditionalDecision,
  findingSilencePermission,
  healthReadPermission,
  incidentAcknowledgePermission,
  logsReadPermission,
  maintenanceSilencePermission,
} from 'backstage-plugin-reconciliation-health-common';

const {
  'reattach-data': reattachData,
  'purge-data': purgeData,
  ...actionsOnEntity
} = actionPermissions;
const forOwners = [
  findingSilencePermission,
  logsReadPermission,
  catalogEntityDeletePermission,
  ...Object.values(actionsOnEntity),
];

/**
 * Users may read. An entity's owners may also act on it, unregister it, silence its findings and see its log lines, and only they see its
 * health if it is tagged `restricted`. Users may acknowledge incidents, make maintenance windows, run templates, and read and cancel their own tasks.
 */
export class ExamplePolicy implements PermissionPolicy {
  constructor(private readonly userInfo: UserInfoService) {}

  async handle(
    { permission }: PolicyQuery,
    user?: PolicyQueryUser,
  ): Promise<PolicyDecision> {
    // The proxy would lend a user everything that the cluster's credential can do.
    if (!user || isPermission(permission, kubernetesProxyPermission)) {
      return { result: AuthorizeResult.DENY };
    }
    if (
      isResourcePermission(permission) &&
      forOwners.some(one => isPermission(permission, one))
    ) {
      return createEntityConditionalDecision(
        permission,
        await this.isOwner(user),
      );
    }
    // Retained data has no entity. The plugin lets only its recorded owners act on it.
    if ([reattachData, purgeData].some(one => isPermission(permission, one))) {
      return { result: AuthorizeResult.ALLOW };
    }
    // The plugin confines both: to the incidents that a user sees, and to their own groups' components.
    if (
      [incidentAcknowledgePermission, maintenanceSilencePermission].some(one =>
        isPermission(permission, one),
      )
    ) {
      return { result: AuthorizeResult.ALLOW };
    }
    if (
      isPermission(permission, taskCreatePermission) ||
      isPermission(permission, actionExecutePermission)
    ) {
      return { result: AuthorizeResult.ALLOW };
    }
    // A task's log holds its plans, and cancelling it cancels its operations.
    const ownTasksOnly = [taskReadPermission, taskCancelPermission].find(one =>
      isPermission(permission, one),
    );
    if (ownTasksOnly) {
      const { userEntityRef } = await this.userInfo.getUserInfo(
        user.credentials,
      );
      return createScaffolderTaskConditionalDecision(
        ownTasksOnly,
        scaffolderTaskConditions.isTaskOwner({ createdBy: [userEntityRef] }),
      );
    }
    if (isPermission(permission, healthReadPermission)) {
      return createEntityConditionalDecision(permission, {
        anyOf: [
          {
            not: catalogConditions.hasMetadata({
              key: 'tags',
              value: 'restricted',
            }),
          },
          await this.isOwner(user),
        ],
      });
    }
    return {
      result: isReadPermission(permission)
        ? AuthorizeResult.ALLOW
        : AuthorizeResult.DENY,
    };
  }

  private async isOwner({ credentials }: PolicyQueryUser) {
    const { ownershipEntityRefs } = await this.userInfo.getUserInfo(
      credentials,
    );
    return catalogConditions.isEntityOwner({ claims: ownershipEntityRefs });
  }
}
