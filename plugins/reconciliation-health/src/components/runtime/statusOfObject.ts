import type {
  EntityObject,
  Health,
} from 'backstage-plugin-reconciliation-health-common';
import { shortRevision } from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../common/Status';

const statuses: Record<Health, Status> = {
  healthy: { look: 'ok', label: 'Healthy' },
  progressing: { look: 'working', label: 'Progressing' },
  degraded: { look: 'error', label: 'Degraded' },
  suspended: { look: 'paused', label: 'Suspended' },
  deleting: { look: 'deleting', label: 'Deleting' },
  unknown: { look: 'unknown', label: 'Unknown' },
};

/** A past state is labelled as such, and is never green. */
export function statusOfObject(
  { health }: EntityObject,
  isOutdated: boolean,
): Status {
  return isOutdated
    ? { look: 'waiting', label: `Last seen: ${statuses[health].label}` }
    : statuses[health];
}

export function readinessOf({ ready }: EntityObject): string | undefined {
  return ready && `${ready.count} of ${ready.wanted} ready`;
}

/** An image by the end of its name and its tag, or the start of its digest. */
export function shortImage(image: string): string {
  return shortRevision(image.replace(/^[^@]*\//, ''));
}
