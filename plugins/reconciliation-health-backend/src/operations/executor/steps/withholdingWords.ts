import { STATUS_CODES } from 'node:http';
import { ClusterRequestError } from 'backstage-plugin-reconciliation-health-node';

/** For a write that carries secrets. An error keeps only its status, because validation and webhooks quote what they refuse. */
export async function withholdingWords<T>(write: Promise<T>): Promise<T> {
  try {
    return await write;
  } catch (error) {
    if (!(error instanceof ClusterRequestError) || !error.status) throw error;
    const { status } = error;
    throw new ClusterRequestError(
      `The server answered ${status} ${STATUS_CODES[status]}. Its words are withheld, since they can quote the object: check RBAC, quotas and admission policies.`,
      { status },
    );
  }
}
