import {
  type AnnotatedEntity,
  readAnnotations,
} from 'reconciliation-health-engine';
import { decodeText } from './decodeText';
import { InputError } from './InputError';
import { parseDocuments } from './parseDocuments';
import { readFiles } from './readFiles';

interface Document {
  apiVersion?: unknown;
  kind?: unknown;
  metadata?: { name?: unknown; namespace?: unknown; annotations?: unknown };
}

/** Nothing for an entity whose annotations select no object. */
function toEntity(
  { kind, metadata }: Document,
  place: string,
): AnnotatedEntity | undefined {
  const { name, namespace = 'default', annotations } = metadata ?? {};
  if ([kind, name, namespace].some(one => typeof one !== 'string' || !one))
    throw new InputError(
      `${place} is not a catalog entity: it needs text in kind and metadata.name.`,
    );
  if (!/^[a-z][a-z\d]*$/i.test(`${kind}`))
    throw new InputError(`${place}: kind must be one word, such as Component.`);
  if (
    annotations &&
    (typeof annotations !== 'object' || Array.isArray(annotations))
  )
    throw new InputError(
      `${place}: metadata.annotations must be a map of names to text.`,
    );
  const ref = `${kind}:${namespace}/${name}`.toLowerCase();
  try {
    const query = readAnnotations({ ...(annotations as object) });
    return query && { ref, query };
  } catch (error) {
    return { ref, invalidReason: (error as Error).message };
  }
}

/** The annotated entities of catalog-info files. Locations are not followed, and of two with one name the later counts. */
export async function readCatalog(
  paths: string[],
  stdin: AsyncIterable<Uint8Array>,
): Promise<AnnotatedEntity[]> {
  const byRef = new Map<string, AnnotatedEntity>();
  for await (const { name, bytes } of readFiles(paths, stdin)) {
    // The catalog's API gives its entities as one array.
    const documents = parseDocuments(decodeText(bytes), name).flat();
    let isCatalog = false;
    for (const [at, document] of (documents as (Document | null)[]).entries()) {
      if (document === null || document === undefined) continue;
      const place = documents.length > 1 ? `${name}, document ${at + 1}` : name;
      const entity = toEntity(document, place);
      if (entity) byRef.set(entity.ref, entity);
      isCatalog ||=
        entity !== undefined ||
        /backstage\.io\//.test(`${document.apiVersion}`);
    }
    if (!isCatalog) throw new InputError(`No catalog entity in ${name}.`);
  }
  return [...byRef.values()].sort((a, b) => a.ref.localeCompare(b.ref));
}
