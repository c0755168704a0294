import { requestJson } from 'backstage-plugin-reconciliation-health-node';
import {
  type ClusterObject,
  type Ref,
  slimObject,
} from 'reconciliation-health-engine';
import type { OperationRun } from '../run/OperationRun';

export const OPERATION_ANNOTATION = 'reconciliation-health/operation';

/** An attempt's Job and its pods. A Job of that name that this operation did not create is not seen. */
export async function readAttempt(
  run: OperationRun,
  ref: Ref,
): Promise<{ job?: ClusterObject; pods: ClusterObject[] }> {
  const { client, connection } = await run.cluster();
  const raw = await client.get(ref);
  const isOurs =
    raw?.metadata.annotations?.[OPERATION_ANNOTATION] ===
    run.operation.heading.id;
  const job = isOurs ? slimObject(raw) : undefined;
  const uid = job?.uid ?? ref.uid;
  if (!uid) return { pods: [] };

  const query = new URLSearchParams({ labelSelector: `job-name=${ref.name}` });
  const { items } = await requestJson<{ items: object[] }>(connection, {
    path: `/api/v1/namespaces/${encodeURIComponent(
      ref.namespace ?? '',
    )}/pods?${query}`,
    signal: run.signal,
  });
  const pods = items
    .flatMap(
      item => slimObject({ ...item, apiVersion: 'v1', kind: 'Pod' }) ?? [],
    )
    .filter(({ owners }) => owners.some(owner => owner.uid === uid));
  return { job, pods };
}
