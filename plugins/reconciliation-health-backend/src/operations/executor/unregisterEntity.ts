import type { AuthService } from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { soleLocationOf } from '../planning/soleLocationOf';
import type { Unregistration } from '../store/Unregistration';

/**
 * Can be repeated, and says what it did. It acts as the plugin, because a user's token does not outlive a restart; the
 * user's own permissions were checked when they confirmed.
 */
export async function unregisterEntity(
  { auth, catalog }: { auth: AuthService; catalog: CatalogService },
  { entityRef, uid, locationId, returnsFrom }: Unregistration,
): Promise<string> {
  const credentials = await auth.getOwnServiceCredentials();
  const entity = await catalog.getEntityByRef(entityRef, { credentials });
  const removed = `\`${entityRef}\` has been removed from the catalog`;
  const returns = `\`${entityRef}\` will be back in the catalog shortly, because \`${returnsFrom}\` still lists it. Remove it there.`;
  if (!entity) return returnsFrom ? returns : `${removed}.`;
  if (entity.metadata.uid !== uid)
    return `\`${entityRef}\` has been registered anew, and stays in the catalog.`;

  const isAlone =
    locationId &&
    locationId === (await soleLocationOf(catalog, entity, credentials));
  if (isAlone) await catalog.removeLocationById(locationId, { credentials });
  await catalog.removeEntityByUid(uid, { credentials });
  if (isAlone) return `${removed}, with its location.`;
  if (locationId)
    return `\`${entityRef}\` will be back in the catalog shortly, because its location now holds something else too, and so stays. Remove it there.`;
  return returnsFrom ? returns : `${removed}.`;
}
