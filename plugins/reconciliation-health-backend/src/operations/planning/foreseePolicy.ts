import { ActionAvailability } from 'backstage-plugin-reconciliation-health-common';
import { Action, EnvironmentReport } from 'reconciliation-health-engine';
import { policyObstacleTo } from '../../access/changePolicy';
import { Environment } from '../../config/Environment';

type Foreseen = Pick<
  ActionAvailability['items'][number],
  'unavailable' | 'unavailableIn'
>;

/**
 * Where the change policy is sure to rule an action out, going by where the last scan found the entity in one cluster.
 * It only locks buttons: the plan decides.
 */
export function foreseePolicy(
  environments: readonly Environment[],
  found: readonly EnvironmentReport[] = [],
  action: Action,
): Foreseen {
  // Only a plan can tell whether the pause is one of ours.
  if (action === 'resume') return {};
  const obstacleInAll = (parts: readonly EnvironmentReport[]) => {
    const obstacles = parts.map(({ name }) =>
      policyObstacleTo(
        environments.filter(one => one.name === name),
        action,
      ),
    );
    return obstacles.every(Boolean) ? obstacles.at(0) : undefined;
  };
  const unavailable = obstacleInAll(found);
  if (unavailable) return { unavailable };
  const locked = found
    .flatMap(({ namespaces }) => namespaces)
    .flatMap(namespace => {
      const obstacle = obstacleInAll(
        found.filter(({ namespaces }) => namespaces.includes(namespace)),
      );
      return obstacle ? [[namespace, obstacle] as const] : [];
    });
  return locked.length > 0 ? { unavailableIn: Object.fromEntries(locked) } : {};
}
