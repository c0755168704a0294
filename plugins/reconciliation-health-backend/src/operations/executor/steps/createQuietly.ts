import { STATUS_CODES } from 'node:http';
import {
  type ClusterClient,
  ClusterRequestError,
  type RawObject,
} from 'backstage-plugin-reconciliation-health-node';

/** Creates a saved copy. An error keeps only its status, because validation and webhooks quote what they refuse. */
export async function createQuietly(
  client: ClusterClient,
  copy: RawObject,
  options?: { dryRun: boolean },
): Promise<'created' | 'exists'> {
  try {
    return await client.create(copy, options);
  } catch (error) {
    if (!(error instanceof ClusterRequestError) || !error.status) throw error;
    const { status } = error;
    throw new ClusterRequestError(
      `The server answered ${status} ${STATUS_CODES[status]}. Its words are withheld, since they can quote the object: check RBAC, quotas and admission policies.`,
      { status },
    );
  }
}
