import type { ClusterObject } from '../model/ClusterObject';
import type { ClusterGraph } from './graph/ClusterGraph';
import { isHelmRecord, Secret } from './kinds/core/Secret';
import type { HelmRelease } from './kinds/flux/HelmRelease';
import { releaseIdentityOf } from './kinds/flux/releaseIdentityOf';

export interface StoredRevision {
  secret: ClusterObject;
  version: number;
  status?: string;
}

/** One release's records, newest first. */
export function toRevisions(
  records: readonly ClusterObject[],
): StoredRevision[] {
  return records
    .map(secret => ({
      secret,
      version: Number(secret.labels.version) || 0,
      status: secret.labels.status,
    }))
    .sort((a, b) => b.version - a.version);
}

/** Helm's own records, newest first. A scan has only their labels, and only where it may read them. */
export function storedRevisionsOf(
  graph: ClusterGraph,
  release: HelmRelease,
): StoredRevision[] {
  const destination = graph.destinationOf(release);
  if (!destination) return [];
  const { name, storageNamespace } = releaseIdentityOf(release);
  return toRevisions(
    destination
      .listIn(Secret, storageNamespace)
      .filter(secret => isHelmRecord(secret) && secret.labels.name === name),
  );
}
