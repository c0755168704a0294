import type {
  EntityClusterHealth,
  EntityHealth,
  Health,
} from 'backstage-plugin-reconciliation-health-common';
import type { QueryState } from '../api/LiveQuery';

/** What the page leads with: the entity's health, or the reason why there is none to give. */
export type Situation =
  | Health
  | 'loading'
  | 'forbidden'
  | 'error'
  | 'outdated'
  | 'recovering'
  | 'on-trial'
  | 'no-annotation'
  | 'invalid'
  | 'pending'
  | 'no-cluster'
  | 'unplaced'
  | 'missing'
  | 'not-scannable'
  | 'stale'
  | 'not-checked'
  | 'nothing-matched'
  | 'deletion-blocked'
  | 'decommissioned'
  | 'deleted-in-part'
  | 'deleted';

export function situationOf(state: QueryState<EntityHealth>): Situation {
  const { answer, failure } = state;
  if (failure?.forbidden) return 'forbidden';
  if (failure) return answer ? 'outdated' : 'error';
  if (!answer) return 'loading';

  const { health, selection, clusters } = answer;
  if (selection.state === 'no-annotation') return 'no-annotation';
  if (selection.state === 'invalid') return 'invalid';
  if (health === 'degraded')
    return isRecovering(answer) ? 'recovering' : health;
  if (health === 'deleting') return stageOfDeletion(answer);
  if (selection.state === 'pending') return 'pending';
  if (health === 'suspended' && clusters.some(({ trial }) => trial))
    return 'on-trial';
  if (selection.whyNoCluster) return 'unplaced';
  return health === 'unknown' ? whyUnknown(answer) : health;
}

function isRecovering({ findings, clusters }: EntityHealth): boolean {
  const serious = findings.filter(({ severity }) => severity !== 'info');
  return (
    serious.length > 0 &&
    serious.every(({ recovering }) => recovering) &&
    !clusters.some(({ stale }) => stale)
  );
}

/** The health stays `deleting` for as long as anything is left, even what a decommission is meant to leave. */
function stageOfDeletion(answer: EntityHealth): Situation {
  const { clusters, elsewhere } = answer;
  const phases = clusters.map(cluster => cluster.deletion.phase);
  if (phases.includes('blocked')) return 'deletion-blocked';
  if (phases.includes('deleting') || !phases.includes('deleted'))
    return 'deleting';
  if (
    elsewhere ||
    clusters.some(c => c.deletion.phase === 'active' && c.objectCount > 0)
  )
    return 'deleted-in-part';
  const isInDoubt = clusters.some(
    c =>
      c.missing ||
      (c.scannable && (c.stale || c.notChecked.some(gap => gap.needed))),
  );
  return isInDoubt ? whyUnknown(answer) : 'decommissioned';
}

function whyUnknown({ clusters, elsewhere }: EntityHealth): Situation {
  if (clusters.length === 0) return 'no-cluster';
  if (clusters.some(cluster => cluster.missing)) return 'missing';
  const scannable = clusters.filter(cluster => cluster.scannable);
  if (scannable.length === 0) return 'not-scannable';
  if (scannable.some(c => c.stale && !awaitsFirstScan(c))) return 'stale';
  if (scannable.some(awaitsFirstScan)) return 'pending';
  if (scannable.some(c => c.notChecked.some(gap => gap.needed))) {
    return 'not-checked';
  }
  if (scannable.some(c => c.objectCount > 0)) {
    return scannable.length < clusters.length ? 'not-scannable' : 'unknown';
  }
  if (!scannable.some(c => c.deletion.phase === 'deleted'))
    return 'nothing-matched';
  return elsewhere ? 'deleted-in-part' : 'deleted';
}

export function awaitsFirstScan(cluster: EntityClusterHealth): boolean {
  return cluster.scannable && !cluster.observedAt && !cluster.error;
}
