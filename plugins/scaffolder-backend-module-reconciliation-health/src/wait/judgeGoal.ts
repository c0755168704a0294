import type {
  EntityClusterHealth,
  EntityFinding,
  ObjectsElsewhere,
} from 'backstage-plugin-reconciliation-health-common';
import {
  leftElsewhere,
  whyInDoubt,
} from 'backstage-plugin-reconciliation-health-common';

export type Goal = 'healthy' | 'deleted';

export interface Reading {
  clusters: EntityClusterHealth[];
  whyNoCluster?: string;
  elsewhere?: ObjectsElsewhere[];
  findings: EntityFinding[];
  /** The clusters whose last decommission succeeded. */
  decommissioned: string[];
}

export interface GoalStatus {
  /** `progressing`: nothing is wrong, but it is not there yet. */
  state: 'reached' | 'progressing' | 'waiting' | 'failed';
  reason: string;
}

/** The findings after which no controller tries again. */
const terminalCodes: Record<Goal, string[]> = {
  healthy: [
    'job.failed',
    'pod.failed',
    'claim.lost',
    'workload.rollout-stalled',
    'helm-release.missing-rollback-target',
    'helm-release.retries-exhausted',
    'helm-release.frozen-uninstall',
  ],
  deleted: ['helm-release.frozen-uninstall'],
};

export function judgeGoal(goal: Goal, reading: Reading): GoalStatus {
  const { clusters, findings } = reading;
  const terminal = findings.find(
    ({ code, severity, cluster }) =>
      terminalCodes[goal].includes(code) &&
      severity !== 'info' &&
      clusters.some(({ name, stale }) => name === cluster && !stale),
  );
  if (terminal) return { state: 'failed', reason: terminal.summary };
  const doubt = reading.whyNoCluster ?? clusters.map(whyInDoubt).find(Boolean);
  if (doubt) return { state: 'waiting', reason: doubt };
  return goal === 'healthy' ? judgeHealthy(reading) : judgeDeleted(reading);
}

function judgeHealthy({ clusters, findings }: Reading): GoalStatus {
  const holding = clusters.filter(
    ({ name, objectCount }) =>
      objectCount > 0 || findings.some(({ cluster }) => cluster === name),
  );
  if (holding.length === 0)
    return { state: 'waiting', reason: 'No object of it was found.' };
  const others = holding.filter(({ health }) => health !== 'healthy');
  if (others.length === 0)
    return { state: 'reached', reason: 'It is healthy.' };
  return {
    state: others.every(({ health }) => health === 'progressing')
      ? 'progressing'
      : 'waiting',
    reason: others
      .map(({ name, health }) => `It is ${health} in cluster ${name}.`)
      .join(' '),
  };
}

function judgeDeleted({
  clusters,
  elsewhere = [],
  decommissioned,
}: Reading): GoalStatus {
  // Finding nothing is no proof, since a wrong selector finds nothing too.
  const isDeleted = ({ name, deletion, objectCount }: EntityClusterHealth) =>
    deletion.phase === 'deleted' ||
    (deletion.phase === 'active' &&
      objectCount === 0 &&
      decommissioned.includes(name));
  const left = clusters.filter(
    cluster =>
      !isDeleted(cluster) &&
      (cluster.objectCount > 0 || cluster.deletion.phase !== 'active'),
  );
  if (left.length > 0) {
    const reason = left
      .map(({ name, deletion: { phase, counts } }) =>
        phase === 'active'
          ? `It is active in cluster ${name}.`
          : `It is ${phase} in cluster ${name}, with ${counts.gone} of ${counts.total} objects gone.`,
      )
      .join(' ');
    return { state: 'waiting', reason };
  }
  return clusters.some(isDeleted)
    ? {
        state: 'reached',
        reason: [
          elsewhere.length > 0
            ? 'It is deleted in its own clusters.'
            : 'It is deleted.',
          ...elsewhere.map(one => leftElsewhere(one).message),
        ].join(' '),
      }
    : {
        state: 'waiting',
        reason: 'No object of it was found, but no deletion was seen either.',
      };
}
