import { EnvironmentHealth } from 'backstage-plugin-reconciliation-health-common';
import { Status } from '../components/common/Status';
import { healthWordingOf } from './healthWordingOf';

export const ELSEWHERE = 'elsewhere';

/** A past state is labelled as such, and is never green. */
export function statusOfEnvironment(
  { health, deletion, isOnTrial, clusters }: EnvironmentHealth,
  outdated = false,
): Status {
  const isStale = clusters.some(({ stale }) => stale);
  const { look, label } = healthWordingOf(
    (deletion === 'blocked' && 'deletion-blocked') ||
      (deletion === 'deleted' && 'deleted') ||
      (isOnTrial && health === 'suspended' && 'on-trial') ||
      health,
  );
  return outdated || (isStale && (health !== 'unknown' || deletion))
    ? { look: 'waiting', label: `Last seen: ${label}` }
    : { look, label };
}
