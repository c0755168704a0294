import {
  type ClusterObject,
  type Ref,
  slimObject,
} from 'reconciliation-health-engine';
import { inCluster } from '../../planning/objectsIn';
import type { OperationRun } from '../run/OperationRun';

export const OPERATION_ANNOTATION = 'reconciliation-health/operation';

/** An attempt's Job and its pods. A Job of that name that this operation did not create is not seen. */
export async function readAttempt(
  run: OperationRun,
  ref: Ref,
): Promise<{ job?: ClusterObject; pods: ClusterObject[] }> {
  const { client } = run;
  const raw = await client.get(ref);
  const isOurs =
    raw?.metadata.annotations?.[OPERATION_ANNOTATION] ===
    run.operation.heading.id;
  const slim = isOurs ? slimObject(raw) : undefined;
  const job = slim && inCluster(slim, ref.cluster);
  const uid = job?.uid ?? ref.uid;
  if (!uid) return { pods: [] };

  const pods = (await client.podsOfJob(ref)).filter(({ owners }) =>
    owners.some(owner => owner.uid === uid),
  );
  return { job, pods };
}
