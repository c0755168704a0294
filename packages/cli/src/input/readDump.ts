import {
  type ClusterObject,
  coverageOfDump,
  type KindCoverage,
} from 'reconciliation-health-engine';
import { InputError } from './InputError';
import { decodeText } from './decodeText';
import { extractObjects, type Skipped } from './extractObjects';
import { parseDocuments } from './parseDocuments';
import type { Input } from './readInput';
import { readFiles } from './readFiles';

export async function readDump(
  paths: string[],
  stdin: AsyncIterable<Uint8Array>,
): Promise<Input> {
  const byKey = new Map<string, ClusterObject>();
  const skipped: Skipped[] = [];
  const names: string[] = [];
  for await (const { name, bytes } of readFiles(paths, stdin)) {
    names.push(name);
    const documents = parseDocuments(decodeText(bytes), name);
    for (const entry of extractObjects(documents, name)) {
      if ('reason' in entry) skipped.push(entry);
      else if (!isOlder(entry, byKey.get(entry.key))) {
        byKey.set(entry.key, entry);
      }
    }
  }

  const objects = [...byKey.values()];
  if (objects.length === 0) {
    const problem = `No Kubernetes object in ${names.join(', ')}.`;
    throw new InputError([problem, skipped[0]?.reason].join(' ').trim());
  }
  const coverage = coverageOfDump(objects).map(kind =>
    withoutSkipped(kind, skipped),
  );
  return {
    snapshot: { objects, coverage },
    skipped: skipped.map(({ kind, reason }) => ({ kind, reason })),
  };
}

/** Files may overlap. The newer copy of an object counts, or else the later one. */
function isOlder(object: ClusterObject, other: ClusterObject | undefined) {
  return Number(object.resourceVersion) < Number(other?.resourceVersion);
}

/** Another object may refer to a skipped one, which must not look absent. */
function withoutSkipped(
  coverage: KindCoverage,
  skipped: Skipped[],
): KindCoverage {
  const gaps = skipped.filter(
    ({ kind, named }) => named && kind === coverage.kind,
  );
  if (gaps.length === 0) return coverage;
  const incomplete = new Set(gaps.map(({ namespace }) => namespace));
  return {
    ...coverage,
    namespaces:
      coverage.namespaces === 'all'
        ? []
        : coverage.namespaces.filter(name => !incomplete.has(name)),
    reason: 'An object of this kind was skipped.',
  };
}
