import {
  type ClusterObject,
  type NotChecked,
  slimObject,
} from 'reconciliation-health-engine';

export interface Skipped extends NotChecked {
  namespace?: string;
  named?: boolean;
}

type Fields = Record<string, unknown>;
type Entries = Generator<ClusterObject | Skipped>;

/** Every object in a file's documents, however they are wrapped, and a note for whatever else is there. */
export function* extractObjects(documents: unknown[], name: string): Entries {
  for (const [index, document] of documents.entries()) {
    const place = documents.length > 1 ? `, document ${index + 1}` : '';
    yield* extract(document, name + place, {});
  }
}

function* extract(value: unknown, place: string, inherited: Fields): Entries {
  if (value === null || value === undefined) return;
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) {
      yield* extract(item, `${place}, item ${index + 1}`, inherited);
    }
    return;
  }
  const fields = fieldsOf(value);
  if (isList(fields)) {
    yield* extractList(fields, place);
    return;
  }
  const raw = {
    ...fields,
    apiVersion: fields.apiVersion || inherited.apiVersion,
    kind: fields.kind || inherited.kind,
  };
  yield slimObject(raw) ?? skip(raw, place);
}

function* extractList(list: Fields, place: string): Entries {
  // The API's own lists, such as PodList, say once what their items are.
  const kind = textOf(list.kind)?.replace(/List$/, '');
  const inherited = kind ? { kind, apiVersion: list.apiVersion } : {};
  yield* extract(list.items, place, inherited);

  if (fieldsOf(list.metadata).continue) {
    const reason = `${place} is one page of a longer list.`;
    yield { kind: kind || 'List', reason };
  } else if (list.apiVersion && !list.kind) {
    // kubectl prints the kind after the items, and YAML that is cut short often still parses.
    const reason = `${place} is a list without a kind, so it may have been cut short.`;
    yield { kind: 'List', reason };
  }
}

function isList({ items, kind, metadata }: Fields): boolean {
  if (fieldsOf(metadata).name) return false;
  return Array.isArray(items) || (!items && /List$/.test(textOf(kind) ?? ''));
}

function skip(raw: Fields, place: string): Skipped {
  const { name, namespace } = fieldsOf(raw.metadata);
  const required = {
    apiVersion: raw.apiVersion,
    kind: raw.kind,
    'metadata.name': name,
  };
  const missing = Object.entries(required)
    .filter(([, value]) => !textOf(value))
    .map(([field]) => field);
  const problem =
    missing.length === 1 || missing.length === 2
      ? `it needs text in ${missing.join(' and ')}`
      : 'it is not a Kubernetes object';
  return {
    kind: textOf(raw.kind) ?? 'unknown',
    reason: `Skipped ${place}: ${problem}.`,
    namespace: textOf(namespace),
    named: Boolean(name),
  };
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}
