import type { SchedulerService } from '@backstage/backend-plugin-api';
import { Settings } from '../../config/Settings';
import { ApprovalDesk } from './ApprovalDesk';

const SHORTEST_GAP_MS = 1000;
const LONGEST_GAP_MS = 30_000;

/** It only tells people. A decision never goes by this, but by the request's own time. */
export function scheduleExpiry(
  { scheduler, settings }: { scheduler: SchedulerService; settings: Settings },
  approvals: ApprovalDesk,
): Promise<void> {
  const milliseconds = Math.min(
    Math.max(settings.actions.approvalExpiryMs / 10, SHORTEST_GAP_MS),
    LONGEST_GAP_MS,
  );
  return scheduler.scheduleTask({
    id: 'expire-requests',
    scope: 'local',
    frequency: { milliseconds },
    timeout: { minutes: 1 },
    fn: () => approvals.expireDue(),
  });
}
