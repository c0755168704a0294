import { isOlder, MINUTE, SECOND } from '../../../model/util/time';
import type { RuleContext } from '../../graph/RuleContext';
import { type Application, isSyncRunning } from '../../kinds/argo/Application';
import { recall } from './recall';

/** Argo CD's pauses between this many add up to a few minutes. */
const SEVERAL_HEALS = 5;
/** The count only starts again with a new revision, so a few can be months apart. This many are not. */
const COUNTLESS_HEALS = 50;
/** The status of a healed Application follows within moments. */
const REFRESH_GRACE = 30 * SECOND;
/** Longer than the longest pause between two heals. */
const LOOP_PAUSE = 7 * MINUTE;

/** Self-healing runs again and again, and does not last. The Application may be in sync for a moment after each round. */
export function selfHealLoopOf(
  application: Application,
  context: RuleContext,
): { since: string } | undefined {
  const { sync, operationState } = application.status;
  const { selfHeals = 0, startedAt, finishedAt } = operationState ?? {};
  const lastHeal = finishedAt ?? startedAt;
  const hasPausedFor = (time: number) => isOlder(lastHeal, time, context.now);
  const { selfHeal, enabled } = application.spec.syncPolicy?.automated ?? {};
  if (
    !selfHeal ||
    enabled === false ||
    !lastHeal ||
    selfHeals < SEVERAL_HEALS ||
    sync?.isOfLastSync === false
  )
    return undefined;
  const isOutOfSync = sync?.status === 'OutOfSync';
  const since = recall(application, context).selfHealLoopSince;
  if (since)
    return isOutOfSync || !hasPausedFor(LOOP_PAUSE) ? { since } : undefined;
  const hasNotHelped =
    selfHeals >= COUNTLESS_HEALS ||
    (!isSyncRunning(application) && hasPausedFor(REFRESH_GRACE));
  return isOutOfSync && hasNotHelped && !hasPausedFor(LOOP_PAUSE)
    ? { since: lastHeal }
    : undefined;
}
