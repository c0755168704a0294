import type { Ref } from 'reconciliation-health-engine';
import { namespaceOf } from '../../planning/namespaceOf';
import type { OperationRun } from './OperationRun';

/** Whether the object's namespace is going, has gone, or is a new one that someone else may have made under that name. */
export async function hasLostNamespace(
  run: OperationRun,
  ref: Ref,
): Promise<boolean> {
  const namespace = namespaceOf(ref);
  if (!namespace) return false;
  const live = (await run.client.get(namespace))?.metadata;
  return (
    !live?.uid ||
    live.deletionTimestamp !== undefined ||
    !run.operation.mandate.namespaceUids.includes(live.uid)
  );
}
