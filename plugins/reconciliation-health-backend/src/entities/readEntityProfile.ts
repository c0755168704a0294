import { type Entity, RELATION_PART_OF } from '@backstage/catalog-model';
import { hash } from '../util/hash';
import { ownersOf } from './readEntityQuery';
import { specTraits, traitsOf } from './traitsOf';

const MAX_TEXT_LENGTH = 1000;

/** What the overview shows of an entity. No cluster needs to be searched again when it changes. */
export interface EntityProfile {
  /** Refs in lower case, as is `system`. */
  owners: string[];
  system?: string;
  title?: string;
  invalidReason?: string;
  /** From `findClusterDependencies`. These can change while the entity does not. */
  clusterDependencies?: string[];
  /** As JSON. Worked out only for an entity that is to be stored. */
  traits(): string;
  /** Changes whenever the entity does. */
  version: string;
}

export function readEntityProfile(
  entity: Entity,
  invalidReason?: string,
): EntityProfile {
  const systems = (entity.relations ?? [])
    .filter(({ type }) => type === RELATION_PART_OF)
    .map(({ targetRef }) => targetRef.toLocaleLowerCase('en-US'))
    .filter(ref => ref.startsWith('system:'));
  return {
    owners: ownersOf(entity),
    system: systems.sort()[0],
    title: storable(entity.metadata.title),
    invalidReason: storable(invalidReason),
    traits: () => JSON.stringify(traitsOf(entity)),
    version: versionOf(entity),
  };
}

/** The etag in the metadata covers the spec too, but is not enough: an entity's author can set a fixed one. */
function versionOf({ metadata, relations, spec }: Entity): string {
  return hash(
    JSON.stringify([metadata, relations, specTraits.map(key => spec?.[key])]),
  );
}

/** PostgreSQL refuses NUL, and one entity must not stop the sync of all. */
function storable(text: string | undefined): string | undefined {
  return text?.slice(0, MAX_TEXT_LENGTH).replaceAll('\0', '\ufffd');
}
