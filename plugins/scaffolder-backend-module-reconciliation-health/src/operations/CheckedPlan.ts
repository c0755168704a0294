import { createHash } from 'node:crypto';
import type { OpenPlan } from 'backstage-plugin-reconciliation-health-common';

/** What a checkpoint keeps of a plan that the user's answer was checked against. */
export type CheckedPlan = {
  id: string;
  cluster: string;
  /** Equal for two plans that take the same steps, remove the same objects, treat the data alike and need the same answer. */
  digest: string;
  /** It was made without the option `unregister`, which has to wait until the other clusters are seen to be done. */
  defersUnregister?: boolean;
  needsApproval?: boolean;
};

export function toCheckedPlan(plan: OpenPlan): CheckedPlan {
  const effects = [
    // Events expire by themselves.
    ...plan.removes
      .filter(ref => ref.kind !== 'Event')
      .map(ref => JSON.stringify(ref)),
    ...plan.volumes.map(({ volume, fate }) => JSON.stringify([volume, fate])),
    ...plan.steps.map(step =>
      JSON.stringify([
        step.verb,
        step.ref,
        'teardown' in step && step.teardown,
      ]),
    ),
    ...plan.unknownEffects.map(({ name }) => JSON.stringify(name)),
    plan.confirmation,
  ];
  return {
    id: plan.id,
    cluster: plan.cluster,
    ...(plan.policy?.approvals.length && { needsApproval: true }),
    digest: createHash('sha256').update(effects.sort().join()).digest('hex'),
  };
}
