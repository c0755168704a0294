import { takesWholeEntity } from 'backstage-plugin-reconciliation-health-common';
import { type Plan, refKey } from 'reconciliation-health-engine';
import { hash } from '../../util/hash';

/** By name and not by UID, so that an object stays locked while it is being replaced. */
export function lockKeysOf(
  { cluster, entityRef }: { cluster: string; entityRef?: string },
  plan: Plan,
): string[] {
  const objects = [
    ...plan.removes,
    // A shared parent is only watched, and its other components may be waiting for it too.
    ...plan.steps.flatMap(step =>
      step.verb === 'wait' && step.until.type === 'out-of-git'
        ? []
        : [step.ref],
    ),
    ...plan.volumes.flatMap(({ claim, mustRetain }) =>
      claim && mustRetain ? [claim] : [],
    ),
  ].map(refKey);
  const entity = takesWholeEntity(plan.action) ? [{ entityRef }] : [];
  return [...objects, ...entity].map(key =>
    hash(JSON.stringify([cluster, key])),
  );
}
