import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';
import { findEntity } from '../entities/findEntity';

/** The entity, if the caller may see both it and its health. One that the catalog hides is "not found". */
export async function getReadableEntity(
  services: { catalog: CatalogService; permissions: PermissionsService },
  entityRef: string,
  credentials: BackstageCredentials,
): Promise<Entity> {
  // Given the resource, the permission backend resolves a conditional decision itself.
  const [decision] = await services.permissions.authorize(
    [{ permission: healthReadPermission, resourceRef: entityRef }],
    { credentials },
  );
  if (decision.result !== AuthorizeResult.ALLOW) {
    throw new NotAllowedError(`You may not read the health of ${entityRef}`);
  }

  const entity = await findEntity(services.catalog, entityRef, credentials);
  if (!entity) throw new NotFoundError(`No entity ${entityRef} was found`);
  return entity;
}
