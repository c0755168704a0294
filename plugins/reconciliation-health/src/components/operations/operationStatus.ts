import type {
  Operation,
  OperationState,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import {
  hasStarted,
  Hold,
} from 'backstage-plugin-reconciliation-health-common';
import { formatMoment } from '../common/formatMoment';
import { nameClusters } from '../common/nameClusters';
import type { Status } from '../common/Status';

const states: Record<OperationState, Status> = {
  running: { look: 'working', label: 'Running' },
  succeeded: { look: 'ok', label: 'Succeeded' },
  failed: { look: 'error', label: 'Failed' },
  unknown: { look: 'unknown', label: 'Outcome unknown' },
  cancelled: { look: 'skipped', label: 'Cancelled' },
  'awaiting-approval': { look: 'waiting', label: 'Awaiting approval' },
  rejected: { look: 'blocked', label: 'Rejected' },
  expired: { look: 'skipped', label: 'Expired' },
  outdated: { look: 'warning', label: 'Plan has grown' },
};

export function statusOf({
  state,
  cancelledBy,
  approval,
}: OperationSummary): Status {
  if (state === 'running' && cancelledBy)
    return { look: 'working', label: 'Cancelling' };
  if (state === 'cancelled' && !hasStarted({ approval }))
    return { look: 'skipped', label: 'Withdrawn' };
  return state === 'awaiting-approval' && approval?.stage === 'approved'
    ? { look: 'waiting', label: 'Approved, not started' }
    : states[state];
}

/** Where a running operation is, as a sentence. */
export function currentStepOf({ steps, cancelledBy }: Operation): string {
  const index = steps.findIndex(
    ({ state }) => state === 'running' || state === 'pending',
  );
  if (index < 0)
    return cancelledBy
      ? 'Putting back what it had changed, and checking that.'
      : 'Finishing.';
  const { clusters, why } = steps[index];
  const where = clusters ? `, in ${nameClusters(clusters)}` : '';
  return `Step ${index + 1} of ${steps.length}${where}: ${why}`;
}

/** How the teardown last failed, while it is being tried again. */
export function teardownFailureOf({ steps }: Operation): string | undefined {
  const failure = steps
    .find(({ state }) => state === 'running')
    ?.attempts?.filter(
      ({ state }) => state !== 'running' && state !== 'succeeded',
    )
    .at(-1);
  return (
    failure &&
    `The teardown is failing. Attempt ${failure.number}: ${failure.detail}`
  );
}

export function describeHold({ environment, why, until }: Hold): string {
  return `Environment \`${environment}\` is frozen${
    why && ` (${why})`
  }. It takes no destructive step before ${formatMoment(
    until,
  )}, and goes on by itself then.`;
}
