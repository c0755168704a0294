import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  ANNOTATION_ORIGIN_LOCATION,
  type Entity,
} from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';

/**
 * The id of the registered location that holds this entity and nothing else. One from the config or from discovery has none.
 * Needs the plugin's own credentials, since an entity that a user cannot see would go with the location too.
 */
export async function soleLocationOf(
  catalog: CatalogService,
  entity: Entity,
  credentials: BackstageCredentials,
): Promise<string | undefined> {
  const origin = entity.metadata.annotations?.[ANNOTATION_ORIGIN_LOCATION];
  const location =
    origin && (await catalog.getLocationByRef(origin, { credentials }));
  if (!location) return undefined;
  const { items } = await catalog.queryEntities(
    {
      filter: {
        [`metadata.annotations.${ANNOTATION_ORIGIN_LOCATION}`]: origin,
      },
      // The entity, the one that stands for the location, and any other.
      limit: 3,
    },
    { credentials },
  );
  const held = items.filter(
    ({ kind, metadata, spec }) =>
      !(
        kind === 'Location' &&
        metadata.name.startsWith('generated-') &&
        spec?.target === location.target
      ),
  );
  return held.length === 1 && held[0].metadata.uid === entity.metadata.uid
    ? location.id
    : undefined;
}
