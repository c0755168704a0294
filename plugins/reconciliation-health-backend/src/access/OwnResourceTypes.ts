import type {
  AuthService,
  PermissionsRegistryService,
  PermissionsService,
  PermissionsServiceRequestOptions,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  type AuthorizePermissionRequest,
  type AuthorizePermissionResponse,
  AuthorizeResult,
  isResourcePermission,
  type PolicyDecision,
  type QueryPermissionRequest,
  type ResourcePermission,
} from '@backstage/plugin-permission-common';
import {
  createConditionAuthorizer,
  createPermissionResourceRef,
} from '@backstage/plugin-permission-node';
import {
  PLUGIN_ID,
  reconciliationHealthPermissions,
  withOwnResourceType,
} from 'backstage-plugin-reconciliation-health-common';
import { getEntities } from '../entities/getEntities';
import { isConditional } from './Verdicts';
import { entityRules } from './entityRules';

interface OwnType {
  permission: ResourcePermission;
  allows(decision: PolicyDecision, entity: Entity | undefined): boolean;
}

/**
 * Backstage's permissions, with a resource type of its own for each of this plugin's permissions on an entity. Callers
 * keep asking with the exported permissions, so none can forget to swap one.
 */
export class OwnResourceTypes implements PermissionsService {
  /** By the permission's name. */
  private readonly types = new Map<string, OwnType>();

  constructor(
    private readonly services: {
      auth: AuthService;
      catalog: CatalogService;
      permissions: PermissionsService;
      permissionsRegistry: PermissionsRegistryService;
    },
  ) {
    for (const permission of reconciliationHealthPermissions) {
      if (isResourcePermission(permission))
        this.register(withOwnResourceType(permission));
      else services.permissionsRegistry.addPermissions([permission]);
    }
  }

  async authorizeConditional(
    queries: QueryPermissionRequest[],
    options: PermissionsServiceRequestOptions,
  ): Promise<PolicyDecision[]> {
    const decisions = await this.services.permissions.authorizeConditional(
      queries.map(({ permission }) => ({
        permission: this.types.get(permission.name)?.permission ?? permission,
      })),
      options,
    );
    decisions.forEach((decision, at) => {
      const { name } = queries[at].permission;
      if (
        this.types.has(name) &&
        decision.result === AuthorizeResult.CONDITIONAL &&
        decision.pluginId !== PLUGIN_ID
      )
        throw new Error(
          `The permission policy's condition on ${name} has the pluginId '${decision.pluginId}', and needs '${PLUGIN_ID}'.`,
        );
    });
    return decisions;
  }

  async authorize(
    requests: AuthorizePermissionRequest[],
    options: PermissionsServiceRequestOptions,
  ): Promise<AuthorizePermissionResponse[]> {
    const isOwn = ({ permission }: AuthorizePermissionRequest) =>
      this.types.has(permission.name);
    const others = requests.filter(request => !isOwn(request));
    const [onOwn, onOthers] = await Promise.all([
      this.authorizeOwn(requests.filter(isOwn), options),
      others.length > 0
        ? this.services.permissions.authorize(others, options)
        : [],
    ]);
    let [own, other] = [0, 0];
    return requests.map(request =>
      isOwn(request) ? onOwn[own++] : onOthers[other++],
    );
  }

  /** Left to the permission backend, the conditions would come back here, and cost one read of the catalog for each type in turn. */
  private async authorizeOwn(
    requests: AuthorizePermissionRequest[],
    options: PermissionsServiceRequestOptions,
  ): Promise<AuthorizePermissionResponse[]> {
    if (requests.length === 0) return [];
    const names = new Set(requests.map(({ permission }) => permission.name));
    const asked = [...names].flatMap(name => this.types.get(name) ?? []);
    const decisions = await this.authorizeConditional(asked, options);
    const refs = decisions.some(isConditional)
      ? [...new Set(requests.flatMap(({ resourceRef }) => resourceRef ?? []))]
      : [];
    const found = await this.read(refs);
    const entities = new Map<string | undefined, Entity | undefined>(
      refs.map((ref, at) => [ref, found[at]]),
    );
    return requests.map(({ permission: { name }, resourceRef }) => {
      const at = asked.findIndex(({ permission }) => permission.name === name);
      return {
        result: asked[at].allows(decisions[at], entities.get(resourceRef))
          ? AuthorizeResult.ALLOW
          : AuthorizeResult.DENY,
      };
    });
  }

  private register(permission: ResourcePermission): void {
    const { permissionsRegistry } = this.services;
    const { name, resourceType } = permission;
    const resourceRef = createPermissionResourceRef<Entity, never>().with({
      pluginId: PLUGIN_ID,
      resourceType,
    });
    permissionsRegistry.addResourceType({
      resourceRef,
      permissions: [permission],
      rules: entityRules(resourceType),
      getResources: refs => this.read(refs),
    });
    this.types.set(name, {
      permission,
      allows: createConditionAuthorizer(
        permissionsRegistry.getPermissionRuleset(resourceRef),
      ),
    });
  }

  /** As the catalog does for its own conditions, whether or not the user may see them. */
  private async read(entityRefs: string[]): Promise<(Entity | undefined)[]> {
    if (entityRefs.length === 0) return [];
    const { auth, catalog } = this.services;
    return getEntities(
      catalog,
      { entityRefs },
      await auth.getOwnServiceCredentials(),
    );
  }
}
