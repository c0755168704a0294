import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import type { EntityQuery } from './EntityQuery';
import {
  type DependencyServices,
  findClusterDependencies,
} from './findClusterDependencies';
import { type EntityProfile, readEntityProfile } from './readEntityProfile';
import { type QuerySettings, readEntityQuery } from './readEntityQuery';
import { specTraits } from './traitsOf';

/** What a listing needs of each entity. */
export const listedFields = [
  'kind',
  'metadata',
  'relations',
  ...specTraits.map(key => `spec.${key}`),
];

/** Collects the annotated ones among entities from the catalog, for `EntityStore.sync`. */
export class EntityListing {
  /** Empty for an entity with an invalid annotation, whose profile has the reason. */
  readonly queries = new Map<string, EntityQuery>();
  readonly profiles = new Map<string, EntityProfile>();

  constructor(private readonly settings: QuerySettings) {}

  add(entity: Entity): void {
    const reading = readEntityQuery(entity, this.settings);
    if (reading.state === 'no-annotation') return;
    const ref = stringifyEntityRef(entity);
    const isValid = reading.state === 'valid';
    this.queries.set(ref, isValid ? reading.query : {});
    this.profiles.set(
      ref,
      readEntityProfile(entity, isValid ? undefined : reading.message),
    );
  }

  /** Completes the profiles, once all entities are added. */
  async lookUpDependencies(services: DependencyServices): Promise<void> {
    const found = await findClusterDependencies(services, this.queries);
    for (const [ref, profile] of this.profiles)
      profile.clusterDependencies = found.get(ref);
  }
}
