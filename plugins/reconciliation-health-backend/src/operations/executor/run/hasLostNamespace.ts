import type { Ref } from 'reconciliation-health-engine';
import type { OperationRun } from './OperationRun';

/** Whether the object's namespace is going, has gone, or is a new one that someone else may have made under that name. */
export async function hasLostNamespace(
  run: OperationRun,
  { namespace: name }: Ref,
): Promise<boolean> {
  if (!name) return false;
  const { client } = await run.cluster();
  const live = (await client.get({ group: '', kind: 'Namespace', name }))
    ?.metadata;
  return (
    !live?.uid ||
    live.deletionTimestamp !== undefined ||
    !run.operation.mandate.namespaceUids.includes(live.uid)
  );
}
