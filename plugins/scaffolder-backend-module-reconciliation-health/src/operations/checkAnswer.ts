import { ConflictError, InputError } from '@backstage/errors';
import type { OpenPlan } from 'backstage-plugin-reconciliation-health-common';
import { policyOfJob } from 'backstage-plugin-reconciliation-health-common';
import { withoutLinks } from '../text/withoutLinks';
import type { HumanDuration } from '@backstage/types';

export interface Answer {
  confirmation?: string;
  acknowledged?: string[];
  reason?: string;
  ifApprovalNeeded?: 'wait' | 'end';
  approvalTimeout?: HumanDuration;
}

/** The backend checks this too, but plan by plan, when another cluster's operation may have begun. */
export function checkAnswer(
  plans: OpenPlan[],
  { confirmation, acknowledged = [], reason }: Answer,
): void {
  const blockers = plans.flatMap(({ cluster, blockers: notes }) =>
    notes.map(({ message }) => `[${cluster}] ${withoutLinks(message)}`),
  );
  if (blockers.length > 0) {
    throw new ConflictError(
      `The plan is blocked, so nothing was started. ${blockers.join(' ')}`,
    );
  }
  if (
    plans.some(
      plan =>
        plan.confirmation !== confirmation &&
        (confirmation || !plan.confirmsByClick),
    )
  ) {
    throw new InputError(
      'The confirmation is wrong, so nothing was started. Type the name of the target, or of the component where there is none.',
    );
  }
  if (policyOfJob(plans).needsReason && !reason?.trim())
    throw new InputError(
      'Nothing was started. The change policy asks for a reason, so give one as `reason`.',
    );
  const open = new Set(
    plans
      .flatMap(plan => plan.unknownEffects)
      .filter(({ name }) => !acknowledged.includes(name))
      .map(({ name }) => `\`${name}\``),
  );
  if (open.size > 0) {
    throw new InputError(
      `Nothing was started. These are dependents or have an unknown effect, and must be acknowledged by name: ${[
        ...open,
      ].join(', ')}.`,
    );
  }
}
