import { Gunzip } from 'fflate';
import { groupOf, type Ref } from '../../../model/Ref';
import { latest } from '../../../model/util/time';
import {
  arrayOf,
  isRecord,
  object,
  scalar,
  string,
  stringMap,
  strings,
  timestamp,
} from '../../fields/readers';
import { parseHelmDocument } from './parseHelmDocument';

const MAX_RECORD_BYTES = 64 * 1024 * 1024;
/** Small, so that no single chunk can inflate far past the limit. */
const CHUNK_BYTES = 4096;

export interface ManifestEntry extends Ref {
  apiVersion?: string;
  /** Helm spares an object with any resource policy in the stored manifest, whatever the live one says. */
  kept: boolean;
}

export interface HelmHook {
  /** Left out, like the namespace, where its manifest does not say. */
  group?: string;
  apiVersion?: string;
  kind: string;
  namespace?: string;
  name: string;
  events: string[];
  claimNames: string[];
}

export interface ReadableRecord {
  objects: ManifestEntry[];
  hooks: HelmHook[];
  /** Helm goes by this, and not by the Secret's label. */
  status?: HelmStatus;
  /** When the last operation on this revision began. */
  begunAt?: string;
  /** The chart has a `crds/` folder, whose definitions no manifest lists. */
  bringsDefinitions?: true;
}

/** All that is kept of Helm's record of one revision: names, never values. */
export type HelmRecord = ReadableRecord | { error: string };

const helmStatuses = [
  'deployed',
  'superseded',
  'failed',
  'pending-install',
  'pending-upgrade',
  'pending-rollback',
  'uninstalling',
  'uninstalled',
] as const;
export type HelmStatus = (typeof helmStatuses)[number];

export function helmStatus(value: unknown): HelmStatus | undefined {
  return helmStatuses.find(status => status === value);
}

const readRecord = object({
  namespace: string,
  info: object({
    status: helmStatus,
    last_deployed: timestamp,
    deleted: timestamp,
  }),
  chart: object({ files: arrayOf(object({ name: scalar })) }),
  manifest: string,
  hooks: arrayOf(
    object({ kind: string, name: string, events: strings, manifest: string }),
  ),
});

const readHeader = object({
  apiVersion: string,
  kind: string,
  metadata: object({ name: scalar, namespace: scalar, annotations: stringMap }),
});

class TooLarge extends Error {}

function unpack(encoded: string): string {
  const bytes = Uint8Array.from(atob(atob(encoded)), character =>
    character.charCodeAt(0),
  );
  const decoder = new TextDecoder();
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return decoder.decode(bytes);
  let text = '';
  const gunzip = new Gunzip((chunk, isLast) => {
    text += decoder.decode(chunk, { stream: !isLast });
    if (text.length > MAX_RECORD_BYTES) throw new TooLarge();
  });
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    gunzip.push(
      bytes.subarray(at, at + CHUNK_BYTES),
      at + CHUNK_BYTES >= bytes.length,
    );
  }
  return text;
}

function entriesOf(
  value: unknown,
  releaseNamespace: string | undefined,
  keptAsList?: boolean,
): ManifestEntry[] {
  if (value === null) return [];
  const { apiVersion, kind, metadata } = readHeader(value) ?? {};
  // Helm looks for the policy on the document alone, not on the items of a list.
  const kept =
    keptAsList ??
    metadata?.annotations?.['helm.sh/resource-policy'] !== undefined;
  if (isRecord(value) && 'items' in value && kind?.endsWith('List')) {
    return (Array.isArray(value.items) ? value.items : []).flatMap(item =>
      entriesOf(item, releaseNamespace, kept),
    );
  }
  if (!kind || !metadata?.name) throw new Error('A document names no object.');
  return [
    {
      group: groupOf(apiVersion),
      apiVersion,
      kind,
      namespace: metadata.namespace || releaseNamespace,
      name: metadata.name,
      kept,
    },
  ];
}

function parseManifest(
  manifest: string,
  releaseNamespace: string | undefined,
): ManifestEntry[] {
  return manifest
    .split(/^---(?=\s|$)/m)
    .flatMap(text => entriesOf(parseHelmDocument(text), releaseNamespace));
}

function placeOf(
  hookManifest: string,
): Pick<HelmHook, 'group' | 'apiVersion' | 'namespace'> {
  const { apiVersion, metadata } =
    readHeader(parseHelmDocument(hookManifest)) ?? {};
  return {
    group: apiVersion && groupOf(apiVersion),
    apiVersion,
    namespace: metadata?.namespace || undefined,
  };
}

/** Reads the `release` value of a Helm storage Secret. Errors say no more than that, since a parser would quote values. */
export function readHelmRecord(encoded: string): HelmRecord {
  try {
    const record = readRecord(JSON.parse(unpack(encoded)));
    if (!record) return { error: 'it is not a Helm release' };
    const { info, chart } = record;
    return {
      status: info?.status,
      begunAt: latest([info?.last_deployed, info?.deleted]),
      bringsDefinitions:
        chart?.files?.some(({ name }) => name?.startsWith('crds/')) ||
        undefined,
      objects: parseManifest(record.manifest ?? '', record.namespace),
      hooks: (record.hooks ?? []).map(
        ({
          kind = 'Object',
          name = 'unnamed',
          events = [],
          manifest = '',
        }) => ({
          ...placeOf(manifest),
          kind,
          name,
          events,
          claimNames: [
            ...manifest.matchAll(/claimName"?:\s*["']?([a-z0-9.-]+)/g),
          ].map(([, claimName]) => claimName),
        }),
      ),
    };
  } catch (error) {
    return {
      error:
        error instanceof TooLarge
          ? `it unpacks to more than ${MAX_RECORD_BYTES / 1024 / 1024} MiB`
          : 'it cannot be decoded',
    };
  }
}
