import type { RequestFailure } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { requestJson } from '../connection/requestJson';
import { ApiDiscovery } from '../read/ApiDiscovery';
import { clusterIdAmong, listNamespaces } from './namespaces';

const AUTHENTICATION = 'authentication.k8s.io/v1';

export interface Limits {
  /** Ends the whole examination. */
  signal: AbortSignal;
  /** For a first answer. */
  timeoutMs: number;
}

export interface Greeting {
  connection: ClusterConnection;
  discovery: ApiDiscovery;
  user?: string;
  clusterId?: string;
  namespaces?: string[];
}

/** Any other error is a bug, and its message might quote a credential. */
export function failureOf(error: unknown, signal: AbortSignal): RequestFailure {
  if (signal.aborted)
    return { message: 'The server did not answer in time.', timedOut: true };
  if (!(error instanceof ClusterRequestError)) throw error;
  const { message, status, timedOut } = error;
  return { message, status, timedOut };
}

/** Kubernetes says so from 1.28 on. */
async function readUser(connection: ClusterConnection, limits: Limits) {
  const answer = await requestJson<{
    status?: { userInfo?: { username?: unknown } };
  } | null>(connection, {
    method: 'POST',
    path: `/apis/${AUTHENTICATION}/selfsubjectreviews`,
    body: { apiVersion: AUTHENTICATION, kind: 'SelfSubjectReview' },
    ...limits,
  });
  const user = answer?.status?.userInfo?.username;
  return typeof user === 'string' ? user : undefined;
}

/** Throws if the cluster is not reached. What it will not tell of the caller or of itself is left out. */
export async function greet(
  connection: ClusterConnection,
  limits: Limits,
): Promise<Greeting> {
  const discovery = await ApiDiscovery.fetch(connection, limits, {
    aggregated: true,
  });
  const [user, namespaces] = await Promise.all([
    readUser(connection, limits).catch(() => undefined),
    listNamespaces(connection, limits.signal).catch(() => undefined),
  ]);
  return {
    connection,
    discovery,
    user,
    clusterId: namespaces && clusterIdAmong(namespaces),
    namespaces: namespaces?.map(({ name }) => name),
  };
}
