import type { ClusterObject } from '../model/ClusterObject';
import type { ClusterGraph } from './graph/ClusterGraph';
import { Secret } from './kinds/core/Secret';
import type { HelmRelease } from './kinds/flux/HelmRelease';
import { releaseIdentityOf } from './kinds/flux/releaseIdentityOf';

export interface StoredRevision {
  secret: ClusterObject;
  version: number;
  status?: string;
}

/** Helm's own records, newest first. Scans never read Secrets, so this is empty unless the input brought them. */
export function storedRevisionsOf(
  graph: ClusterGraph,
  release: HelmRelease,
): StoredRevision[] {
  const destination = graph.destinationOf(release);
  if (!destination) return [];
  const { name, storageNamespace } = releaseIdentityOf(release);
  return destination
    .listIn(Secret, storageNamespace)
    .filter(({ labels }) => labels.owner === 'helm' && labels.name === name)
    .map(secret => ({
      secret,
      version: Number(secret.labels.version) || 0,
      status: secret.labels.status,
    }))
    .sort((a, b) => b.version - a.version);
}
