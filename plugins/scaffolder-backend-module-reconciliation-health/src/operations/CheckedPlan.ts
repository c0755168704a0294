import { createHash } from 'node:crypto';
import type { OpenPlan } from 'backstage-plugin-reconciliation-health-common';

/** What a checkpoint keeps of a plan that the user's answer was checked against. */
export type CheckedPlan = {
  id: string;
  cluster: string;
  /** Equal for two plans that remove the same objects and treat the data alike. */
  digest: string;
};

export function toCheckedPlan(plan: OpenPlan): CheckedPlan {
  const effects = [
    // Events expire by themselves.
    ...plan.removes
      .filter(ref => ref.kind !== 'Event')
      .map(ref => JSON.stringify(ref)),
    ...plan.volumes.map(({ volume, fate }) => JSON.stringify([volume, fate])),
  ];
  return {
    id: plan.id,
    cluster: plan.cluster,
    digest: createHash('sha256').update(effects.sort().join()).digest('hex'),
  };
}
