import type { ClusterObject } from '../model/ClusterObject';
import { oncePerPair } from '../model/util/oncePer';
import type { ClusterGraph } from './graph/ClusterGraph';
import { findListed, manifestOf } from './holdingsOf';
import type { ManifestEntry } from './kinds/core/helmRecord';
import { type PlainRelease, plainReleaseOf } from './plainReleasesIn';

/** A failed upgrade leaves objects of two revisions, so every record that is not superseded counts. Oldest first. */
export function entriesOf({ revisions }: PlainRelease): ManifestEntry[] {
  return [...revisions]
    .reverse()
    .flatMap(revision => manifestOf(revision)?.objects ?? []);
}

const provenIn = oncePerPair((graph: ClusterGraph, release: PlainRelease) => {
  const proven = new Map<ClusterObject, ManifestEntry>();
  for (const entry of entriesOf(release)) {
    const object = findListed(graph, entry);
    if (object && plainReleaseOf(graph, object) === release)
      proven.set(object, entry);
  }
  return proven;
});

/** What a release's records list, and names that release itself, each with the newest entry for it. */
export function provenObjectsOf(
  graph: ClusterGraph,
  release: PlainRelease,
): ReadonlyMap<ClusterObject, ManifestEntry> {
  return provenIn(graph.of(release), release);
}

/** For a cluster-scoped object of a plain release: the record that proves it, and so gives it a namespace to ask for consent. */
export function recordVouchingFor(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  const release = object.namespace ? undefined : plainReleaseOf(graph, object);
  return release && provenObjectsOf(graph, release).has(object)
    ? [release.revisions[0].secret]
    : [];
}
