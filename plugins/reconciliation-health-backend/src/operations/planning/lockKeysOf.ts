import { takesWholeEntity } from 'backstage-plugin-reconciliation-health-common';
import { type Plan, refKey } from 'reconciliation-health-engine';
import { hash } from '../../util/hash';

/** All that a plan has an effect on, by name and not by UID, so that an object stays locked while it is being replaced. */
export function lockKeysOf(
  { cluster, entityRef }: { cluster: string; entityRef?: string },
  plan: Plan,
): string[] {
  const {
    removes,
    mayRemove = [],
    writes = [],
    exposes = [],
    component,
  } = plan;
  // A shared parent exposes its other components too, whose operations must not be held up for more than their data.
  const claims = exposes.filter(({ kind }) => kind === 'PersistentVolumeClaim');
  const objects = [
    ...removes,
    ...mayRemove,
    ...writes,
    ...claims,
    ...(component?.roots ?? []),
  ].map(refKey);
  const entity = takesWholeEntity(plan.action) ? [{ entityRef }] : [];
  return [...objects, ...entity].map(key =>
    hash(JSON.stringify([cluster, key])),
  );
}
