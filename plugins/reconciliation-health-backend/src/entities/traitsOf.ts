import { Entity, RELATION_OWNED_BY } from '@backstage/catalog-model';
import { hash } from '../util/hash';

/** The others can be as large as an API's definition. */
export const specTraits = ['type', 'lifecycle', 'owner', 'system'];

/** What the catalog's own permission rules can read of an entity. */
export interface Traits {
  owners: string[];
  /** A digest of each field, by a name such as `kind`, `metadata.tags`, `label.tier` or `spec.type`, in lower case. */
  fields: Record<string, string>;
  /** It has a key such as `Labels` or `labels.tier`, which the catalog's search takes for another. It is like no other entity. */
  isOdd?: true;
}

const MAX_PLAIN_LENGTH = 64;

/** Some versions of the catalog ignore the case of a key, and some read a dot in it as a path. So such keys share a name. */
export function metadataTrait(key: string): string {
  return `metadata.${key.split(/[.[]/)[0].toLowerCase()}`;
}

function hasOddKey(values: object, usual: readonly string[]): boolean {
  return Object.keys(values).some(
    key =>
      !usual.includes(key) &&
      usual.includes(key.split(/[.[]/)[0].toLowerCase()),
  );
}

export function traitsOf({
  kind,
  metadata,
  spec = {},
  relations = [],
}: Entity): Traits {
  const fields = new Map([['kind', kind]]);
  const note = (
    values: object | undefined,
    nameOf: (key: string) => string,
  ) => {
    for (const entry of Object.entries(values ?? {})) {
      const name = nameOf(entry[0]);
      const text = (fields.get(name) ?? '') + JSON.stringify(entry);
      fields.set(name, text.length > MAX_PLAIN_LENGTH ? hash(text) : text);
    }
  };
  note(metadata, metadataTrait);
  note(metadata.annotations, key => `annotation.${key.toLowerCase()}`);
  note(metadata.labels, key => `label.${key.toLowerCase()}`);
  note(
    Object.fromEntries(specTraits.map(key => [key, spec[key]])),
    key => `spec.${key}`,
  );
  return {
    owners: relations
      .filter(({ type }) => type === RELATION_OWNED_BY)
      .map(({ targetRef }) => targetRef),
    fields: Object.fromEntries(fields),
    isOdd:
      hasOddKey(metadata, ['labels', 'annotations']) ||
      hasOddKey(spec, specTraits) ||
      undefined,
  };
}
