import {
  type ClusterClient,
  PreconditionFailed,
} from 'backstage-plugin-reconciliation-health-node';
import type { PatchStep } from 'reconciliation-health-engine';

/** A test that no object passes keeps the client from sending anything. */
export async function isInEffect(
  client: ClusterClient,
  { ref, patch }: PatchStep,
): Promise<boolean> {
  try {
    return (
      (await client.patch(ref, [
        ...patch,
        { op: 'test', path: '/kind', value: '' },
      ])) === 'already'
    );
  } catch (error) {
    if (error instanceof PreconditionFailed) return false;
    throw error;
  }
}
