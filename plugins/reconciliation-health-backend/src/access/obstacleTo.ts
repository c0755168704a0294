import {
  type ActionAvailability,
  actionPermissions,
  entityAnnotations,
  isDataAction,
} from 'backstage-plugin-reconciliation-health-common';
import type { Action } from 'reconciliation-health-engine';
import type { ActionSettings } from '../config/Settings';
import type { QueryReading } from '../entities/readEntityQuery';

export interface Obstacle {
  reason: string;
  remedy: string;
}

function whomToAsk(owners: readonly string[]): string {
  return owners.length > 0
    ? owners.map(owner => `\`${owner}\``).join(' or ')
    : 'its owners';
}

export function missingPermission(
  action: Action,
  owners: readonly string[] = [],
): Obstacle {
  return {
    reason: `You do not have the permission \`${
      actionPermissions[action].name
    }\`${isDataAction(action) ? '' : ' on this entity'}.`,
    remedy: `Ask ${whomToAsk(
      owners,
    )} to act, or an administrator to grant it in the permission policy.`,
  };
}

function actionsOff(cluster: string): Obstacle {
  return {
    reason: `Actions are off for cluster \`${cluster}\`.`,
    remedy:
      'An administrator can give them a credential under `reconciliationHealth.actions.clusters`.',
  };
}

/** What rules out any action in a cluster. `entityClusters` are those that the entity's annotations or dependencies allow. */
export function clusterObstacle(
  cluster: string,
  settings: ActionSettings,
  entityClusters: readonly string[] | undefined,
  byRelation = false,
): Obstacle | undefined {
  if (!settings.clusters.has(cluster)) return actionsOff(cluster);
  if (entityClusters?.includes(cluster) !== false) return undefined;
  return {
    reason: `The entity is not in cluster \`${cluster}\`.`,
    remedy: `If it is, ${
      byRelation
        ? 'add the cluster’s Resource to its `spec.dependsOn`, or '
        : ''
    }name all its clusters in the annotation \`${
      entityAnnotations.clusters
    }\`.`,
  };
}

/** What rules an action out before any cluster is asked. */
export function obstacleTo(
  { action, cluster }: { action: Action; cluster: string },
  facts: {
    settings: ActionSettings;
    /** Left out where there is no entity. */
    reading?: QueryReading;
    permitted: ReadonlySet<Action>;
    owners?: readonly string[];
  },
): Obstacle | undefined {
  const { settings, reading, permitted } = facts;
  if (!settings.clusters.has(cluster)) return actionsOff(cluster);
  if (!permitted.has(action)) return missingPermission(action, facts.owners);
  if (!reading || isDataAction(action)) return undefined;
  if (reading.state !== 'valid') {
    return {
      reason:
        reading.state === 'invalid'
          ? `${reading.message}.`
          : 'The entity selects no objects.',
      remedy: `Correct its annotations, such as \`${entityAnnotations.kubernetesId}\`.`,
    };
  }
  const { clusters, byRelation } = reading.query;
  return clusterObstacle(cluster, settings, clusters, byRelation);
}

/** What rules out all of an entity's actions, or all in one cluster, said once. */
export function refusalsOf(
  clusters: readonly string[],
  {
    settings,
    permitted,
    owners,
  }: {
    settings: ActionSettings;
    permitted: ReadonlySet<Action>;
    owners: string[];
  },
): ActionAvailability['refusals'] {
  if (settings.clusters.size > 0 && [...permitted].every(isDataAction))
    return [
      {
        reason: 'You may look at this component, but not act on it.',
        remedy:
          'An administrator can grant the actions in the permission policy.',
        ask: owners,
      },
    ];
  return clusters
    .filter(cluster => !settings.clusters.has(cluster))
    .map(cluster => ({ ...actionsOff(cluster), cluster }));
}
