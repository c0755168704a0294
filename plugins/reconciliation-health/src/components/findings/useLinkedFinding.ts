import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { useSearchParams } from 'react-router-dom';

type Identity = Pick<EntityFinding, 'id' | 'cluster'>;

/** Tests for the finding that `?finding=` names, if it names one. An id can be in several clusters, so `&cluster=` may follow. */
export function useLinkedFinding():
  | ((finding: Identity) => boolean)
  | undefined {
  const [query] = useSearchParams();
  const id = query.get('finding');
  const cluster = query.get('cluster');
  if (!id) return undefined;
  return finding =>
    finding.id === id && (!cluster || finding.cluster === cluster);
}
