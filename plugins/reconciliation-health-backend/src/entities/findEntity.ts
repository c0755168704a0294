import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import {
  NotAllowedError,
  ResponseError,
  ServiceUnavailableError,
} from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { describeError } from '../util/describeError';

/** Nothing for an entity that does not exist, or that the catalog hides from these credentials. */
export function findEntity(
  catalog: CatalogService,
  entityRef: string,
  credentials: BackstageCredentials,
): Promise<Entity | undefined> {
  return catalog.getEntityByRef(entityRef, { credentials }).catch(error => {
    throw error instanceof ResponseError && error.statusCode === 403
      ? new NotAllowedError(`You may not read ${entityRef}`)
      : new ServiceUnavailableError(
          `The catalog did not answer: ${describeError(error)}`,
        );
  });
}
