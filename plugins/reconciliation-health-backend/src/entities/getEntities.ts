import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { GetEntitiesByRefsRequest } from '@backstage/catalog-client';
import type { Entity } from '@backstage/catalog-model';
import { ServiceUnavailableError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { describeError } from '../util/describeError';

/** In the order asked for, with nothing for those that do not exist or are hidden from these credentials. */
export async function getEntities(
  catalog: CatalogService,
  request: GetEntitiesByRefsRequest,
  credentials: BackstageCredentials,
): Promise<(Entity | undefined)[]> {
  try {
    return (await catalog.getEntitiesByRefs(request, { credentials })).items;
  } catch (error) {
    throw new ServiceUnavailableError(
      `The catalog did not answer: ${describeError(error)}`,
    );
  }
}
