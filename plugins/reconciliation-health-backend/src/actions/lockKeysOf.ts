import { type Plan, refKey } from 'reconciliation-health-engine';
import { hash } from '../util/hash';

/** By name and not by UID, so that an object stays locked while it is being replaced. */
export function lockKeysOf(cluster: string, plan: Plan): string[] {
  return [
    ...plan.removes,
    ...plan.steps.map(step => step.ref),
    ...plan.volumes.flatMap(({ claim, mustRetain }) =>
      claim && mustRetain ? [claim] : [],
    ),
  ].map(ref => hash(JSON.stringify([cluster, refKey(ref)])));
}
