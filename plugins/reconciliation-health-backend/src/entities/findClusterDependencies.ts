import type { AuthService } from '@backstage/backend-plugin-api';
import { parseEntityRef } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Settings } from '../config/Settings';
import { inBatches } from '../database/inBatches';
import type { EntityQuery } from './EntityQuery';
import { getEntities } from './getEntities';

export interface DependencyServices {
  auth: AuthService;
  catalog: CatalogService;
  settings: Pick<Settings, 'kubernetes'>;
}

/**
 * By entity ref, the Resources that it depends on which count as clusters even if the Kubernetes plugin does not list
 * them. One that the catalog lacks may be a cluster that a locator has yet to find.
 */
export async function findClusterDependencies(
  { auth, catalog, settings }: DependencyServices,
  queries: Iterable<readonly [entityRef: string, query: EntityQuery]>,
): Promise<Map<string, string[]>> {
  const dependents = [...queries]
    .filter(([, { byRelation }]) => byRelation)
    .map(([entityRef, { clusters: names = [] }]) => {
      const { namespace } = parseEntityRef(entityRef);
      const refOf = (name: string) => `resource:${namespace}/${name}`;
      return { entityRef, names, refOf };
    });
  const clusters = new Set<string>();
  await inBatches(
    [...new Set(dependents.flatMap(({ names, refOf }) => names.map(refOf)))],
    async entityRefs => {
      const resources = await getEntities(
        catalog,
        { entityRefs, fields: ['kind', 'spec.type'] },
        await auth.getOwnServiceCredentials(),
      );
      entityRefs.forEach((ref, at) => {
        const resource = resources[at];
        if (
          resource
            ? resource.spec?.type === 'kubernetes-cluster'
            : settings.kubernetes.discovers
        )
          clusters.add(ref);
      });
    },
  );
  return new Map(
    dependents.map(({ entityRef, names, refOf }) => [
      entityRef,
      names.filter(name => clusters.has(refOf(name))),
    ]),
  );
}
