import type {
  OperationStep,
  PlanPhase,
} from 'backstage-plugin-reconciliation-health-common';

/** In the order in which a decommission goes through them. */
export const phases: { phase: PlanPhase; label: string; title: string }[] = [
  {
    phase: 'pause',
    label: 'Pause',
    title: 'Pause what would bring things back',
  },
  { phase: 'retain', label: 'Retain data', title: 'Retain the data' },
  { phase: 'trial', label: 'Trial', title: 'Switch it off, and wait' },
  { phase: 'teardown', label: 'Teardown', title: 'Run the teardown' },
  { phase: 'git', label: 'Git', title: 'Wait for the change in Git' },
  { phase: 'remove', label: 'Remove', title: 'Remove the members' },
  { phase: 'verify', label: 'Verify', title: 'Verify that all has gone' },
];

export function hasPhases(steps: Pick<OperationStep, 'phase'>[]): boolean {
  return steps.length > 0 && steps.every(({ phase }) => phase);
}
