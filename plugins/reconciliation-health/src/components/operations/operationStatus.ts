import type {
  Operation,
  OperationState,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { nameClusters } from '../common/nameClusters';
import type { Status } from '../common/Status';

const states: Record<OperationState, Status> = {
  running: { look: 'working', label: 'Running' },
  succeeded: { look: 'ok', label: 'Succeeded' },
  failed: { look: 'error', label: 'Failed' },
  unknown: { look: 'unknown', label: 'Outcome unknown' },
  cancelled: { look: 'skipped', label: 'Cancelled' },
};

export function statusOf({ state, cancelledBy }: OperationSummary): Status {
  return state === 'running' && cancelledBy
    ? { look: 'working', label: 'Cancelling' }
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
