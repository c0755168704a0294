import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { findEntity } from '../entities/findEntity';
import { mayReadHealth } from './mayReadHealth';

/** The entity, if the caller may see both it and its health. One that the catalog hides is "not found". */
export async function getReadableEntity(
  services: { catalog: CatalogService; permissions: PermissionsService },
  entityRef: string,
  credentials: BackstageCredentials,
): Promise<Entity> {
  // Side by side, as each takes a round trip. A refusal still comes first, whatever the catalog says.
  const lookUp = findEntity(services.catalog, entityRef, credentials);
  lookUp.catch(() => {});
  if (!(await mayReadHealth(services, entityRef, credentials))) {
    throw new NotAllowedError(`You may not read the health of ${entityRef}`);
  }

  const entity = await lookUp;
  if (!entity) throw new NotFoundError(`No entity ${entityRef} was found`);
  return entity;
}
