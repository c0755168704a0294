import type { ClusterObject } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { listCollection } from '../read/listCollection';
import { ObjectQuota } from '../read/ObjectQuota';

/** Every cluster has it and none can delete it, so its UID stands for the cluster. */
const IDENTIFYING_NAMESPACE = 'kube-system';

export async function listNamespaces(
  connection: ClusterConnection,
  signal: AbortSignal,
  fieldSelector?: string,
): Promise<ClusterObject[]> {
  const { objects } = await listCollection(
    connection,
    {
      group: '',
      kind: 'Namespace',
      apiVersion: 'v1',
      plural: 'namespaces',
      namespaced: false,
      metadataOnly: true,
      fieldSelector,
    },
    { quota: new ObjectQuota(), signal },
  );
  return [...objects.values()];
}

export function clusterIdAmong(
  namespaces: readonly ClusterObject[],
): string | undefined {
  return namespaces.find(({ name }) => name === IDENTIFYING_NAMESPACE)?.uid;
}

/**
 * The UID of `kube-system`. It is asked for as a list, since a reader may not get single objects.
 * @public
 */
export async function readClusterId(
  connection: ClusterConnection,
  signal: AbortSignal,
): Promise<string | undefined> {
  const selector = `metadata.name=${IDENTIFYING_NAMESPACE}`;
  return clusterIdAmong(await listNamespaces(connection, signal, selector));
}
