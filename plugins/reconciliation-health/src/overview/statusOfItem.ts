import type { OverviewItem } from 'backstage-plugin-reconciliation-health-common';
import { IS_DELETED } from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../components/common/Status';
import { healthWordingOf } from '../health/healthWordingOf';

/** While the answer is `outdated` or its clusters are stale, its health is labelled as past, and is never green. */
export function statusOfItem(
  { health, deletion, clusters, elsewhere, unknownReason }: OverviewItem,
  outdated: boolean,
): Status {
  const phase =
    health === 'deleting' || unknownReason === IS_DELETED
      ? deletion?.phase
      : undefined;
  const mayLiveOn = elsewhere || clusters.some(({ stale }) => stale);
  const isStale =
    health !== 'unknown' &&
    clusters.length > 0 &&
    clusters.every(({ stale }) => stale);
  const { look, label } = healthWordingOf(
    (phase === 'blocked' && 'deletion-blocked') ||
      (phase === 'deleted' &&
        (mayLiveOn && !isStale ? 'deleted-in-part' : 'deleted')) ||
      health,
  );
  return outdated || isStale
    ? { look: 'waiting', label: `Last seen: ${label}` }
    : { look, label };
}
