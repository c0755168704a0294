import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import {
  NotAllowedError,
  NotFoundError,
  ResponseError,
  ServiceUnavailableError,
} from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';
import { describeError } from '../util/describeError';

/** The entity, if the caller may see both it and its health. One that the catalog hides is "not found". */
export async function getReadableEntity(
  services: { catalog: CatalogService; permissions: PermissionsService },
  entityRef: string,
  credentials: BackstageCredentials,
): Promise<Entity> {
  const refusal = `You may not read the health of ${entityRef}`;
  // Given the resource, the permission backend resolves a conditional decision itself.
  const [decision] = await services.permissions.authorize(
    [{ permission: healthReadPermission, resourceRef: entityRef }],
    { credentials },
  );
  if (decision.result !== AuthorizeResult.ALLOW) {
    throw new NotAllowedError(refusal);
  }

  const entity = await services.catalog
    .getEntityByRef(entityRef, { credentials })
    .catch(error => {
      throw error instanceof ResponseError && error.statusCode === 403
        ? new NotAllowedError(refusal)
        : new ServiceUnavailableError(
            `The catalog did not answer: ${describeError(error)}`,
          );
    });
  if (!entity) throw new NotFoundError(`No entity ${entityRef} was found`);
  return entity;
}
