import {
  RELATION_API_CONSUMED_BY,
  RELATION_DEPENDENCY_OF,
  RELATION_HAS_PART,
  RELATION_PROVIDES_API,
  Entity,
} from '@backstage/catalog-model';
import { AuthService } from '@backstage/backend-plugin-api';

import { CatalogService } from '@backstage/plugin-catalog-node';
import { Knex } from 'knex';
import {
  ClusterGraph,
  Dependent,
  Dependents,
  membersInScan,
  Snapshot,
  toSelection,
} from 'reconciliation-health-engine';
import { Settings } from '../../config/Settings';
import { EntityStore } from '../../entities/EntityStore';
import { getEntities } from '../../entities/getEntities';
import { ownersOf, readEntityQuery } from '../../entities/readEntityQuery';
import { HealthReader } from '../../health/HealthReader';
import { createPacer } from '../../util/createPacer';
import { Admitted } from './Admission';
import { graphOf } from './graphOf';

interface Services {
  auth: AuthService;
  catalog: CatalogService;
  db: Knex;
  health: HealthReader;
  settings: Settings;
}

const ENTITIES_PER_READ = 200;

function related({ relations = [] }: Entity, type: string): string[] {
  return relations
    .filter(one => one.type === type)
    .map(({ targetRef }) => targetRef.toLocaleLowerCase('en-US'));
}

/** As the plugin, since those that the caller may not see are counted and told too. */
async function readEntities(
  { auth, catalog }: Services,
  refs: string[],
): Promise<Map<string, Entity>> {
  const credentials = await auth.getOwnServiceCredentials();
  const found = new Map<string, Entity>();
  const unique = [...new Set(refs)];
  for (let start = 0; start < unique.length; start += ENTITIES_PER_READ) {
    const entityRefs = unique.slice(start, start + ENTITIES_PER_READ);
    (await getEntities(catalog, { entityRefs }, credentials)).forEach(
      (entity, at) => entity && found.set(entityRefs[at], entity),
    );
  }
  return found;
}

/** Each entity's ref, with the evidence. */
async function tiesInCatalog(
  services: Services,
  entity: Entity,
): Promise<[string, string][]> {
  const name = `\`${entity.metadata.name}\``;
  const apis = await readEntities(
    services,
    related(entity, RELATION_PROVIDES_API),
  );
  const saying = (refs: string[], what: string) =>
    refs.map((ref): [string, string] => [
      ref,
      `The catalog says that it ${what}.`,
    ]);
  return [
    ...saying(related(entity, RELATION_DEPENDENCY_OF), `depends on ${name}`),
    ...saying(related(entity, RELATION_HAS_PART), `is a part of ${name}`),
    ...[...apis.values()].flatMap(api =>
      saying(
        related(api, RELATION_API_CONSUMED_BY),
        `consumes the API \`${api.metadata.name}\``,
      ),
    ),
  ];
}

/** The entities that claim each of the objects, by the dependent's name. */
async function claimantsOf(
  db: Knex,
  graph: ClusterGraph,
  dependents: readonly Dependent[],
): Promise<Map<string, string[]>> {
  const claimants = new Map(
    dependents.map(({ name }): [string, string[]] => [name, []]),
  );
  const pace = createPacer();
  const clusters = new Set(dependents.map(({ refs }) => graph.of(refs[0])));
  for (const { entityRef, query } of await new EntityStore(db).list()) {
    await pace();
    for (const cluster of clusters) {
      const members = membersInScan(
        cluster,
        toSelection(query),
        query.clusters,
      );
      for (const { name, refs } of members.size > 0 ? dependents : []) {
        const object = graph.of(refs[0]) === cluster && graph.find(refs[0]);
        if (object && members.has(object)) claimants.get(name)?.push(entityRef);
      }
    }
  }
  return claimants;
}

/** One that the catalog knows and no cluster does may run anywhere. */
async function isDeleted(
  { health, settings }: Services,
  entity: Entity,
): Promise<boolean> {
  if (readEntityQuery(entity, settings).state !== 'valid') return false;
  const { clusters, elsewhere } = await health.readWhole(entity);
  return (
    !elsewhere &&
    clusters.some(({ deletion }) => deletion.phase === 'deleted') &&
    clusters.every(
      ({ deletion, objectCount, stale }) =>
        !stale && (deletion.phase === 'deleted' || objectCount === 0),
    )
  );
}

/** Adds the catalog's dependents to those that the clusters show, and tells each object by the entity that it belongs to. */
export async function findDependents(
  services: Services,
  { asked, entity, request }: Admitted,
  { found, snapshot }: { found: Dependents; snapshot: Snapshot },
): Promise<Dependents> {
  const claimants =
    found.items.length > 0
      ? await claimantsOf(services.db, graphOf(snapshot, request), found.items)
      : new Map<string, string[]>();
  const ties = (entity ? await tiesInCatalog(services, entity) : []).filter(
    ([ref]) => ref !== asked.entityRef,
  );
  const entities = await readEntities(services, [
    ...ties.map(([ref]) => ref),
    ...[...claimants.values()].flat(),
  ]);

  const items: Dependent[] = [];
  for (const [entityRef, other] of entities) {
    const objects = found.items.filter(({ name }) =>
      claimants.get(name)?.includes(entityRef),
    );
    const said = ties
      .filter(([ref]) => ref === entityRef)
      .map(([, evidence]) => evidence);
    items.push({
      name: entityRef,
      entityRef,
      refs: objects.flatMap(({ refs }) => refs),
      owners: ownersOf(other),
      evidence: [...said, ...objects.flatMap(({ evidence }) => evidence)],
      isLive:
        objects.some(({ isLive }) => isLive) ||
        (said.length > 0 && !(await isDeleted(services, other))),
      ...(objects.some(({ isRoute }) => isRoute) && { isRoute: true }),
    });
  }
  const unclaimed = found.items.filter(
    ({ name }) => !claimants.get(name)?.some(ref => entities.has(ref)),
  );
  return {
    ...found,
    items: [...items, ...unclaimed].sort((a, b) =>
      a.name.localeCompare(b.name, 'en'),
    ),
  };
}
