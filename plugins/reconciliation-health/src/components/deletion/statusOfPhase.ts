import type {
  Operation,
  PlanPhase,
} from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../common/Status';

export interface PhaseStatus extends Status {
  isCurrent?: boolean;
}

export function statusOfPhase(
  { steps, state, acknowledged, cancelledBy, trial }: Operation,
  phase: PlanPhase,
): PhaseStatus {
  const own = steps.filter(step => step.phase === phase);
  const count = (...states: string[]) =>
    own.filter(step => states.includes(step.state)).length;

  if (own.length === 0) {
    const wasSkipped =
      phase === 'teardown' &&
      acknowledged.some(name => name.startsWith('skip '));
    return { look: 'skipped', label: wasSkipped ? 'Skipped' : 'Not needed' };
  }
  if (count('failed') > 0) return { look: 'error', label: 'Failed' };

  if (count('unknown') > 0) return { look: 'unknown', label: 'Unknown' };
  const current = steps.find(
    step => step.state === 'running' || step.state === 'pending',
  );
  if (state === 'running' && current?.phase === phase) {
    return phase === 'git' || trial
      ? { look: 'paused', label: 'Waiting', isCurrent: true }
      : { look: 'working', label: 'Running', isCurrent: true };
  }
  // A step is skipped when there is nothing for it to do, but also when the operation stops before it.
  const wasPassed =
    state === 'succeeded' ||
    (state === 'running' &&
      !cancelledBy &&
      !steps.some(step => step.state === 'failed')) ||
    count('done') === own.length ||
    steps
      .slice(steps.indexOf(own[own.length - 1]) + 1)
      .some(step => step.state === 'failed');
  if (wasPassed && count('done', 'skipped') === own.length)
    return { look: 'ok', label: 'Done' };
  return own.some(step => step.startedAt || step.state === 'done')
    ? { look: 'skipped', label: 'Stopped' }
    : { look: 'waiting', label: 'Not started' };
}
