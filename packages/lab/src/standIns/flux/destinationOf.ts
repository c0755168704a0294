import { readKubeconfigSecret } from '../../kube/clusterSecrets';
import { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import type { Connection, KubeObject } from '../../kube/types';
import { messageOf } from '../../util/messageOf';
import type { StandInContext } from '../runtime/StandInContext';
import { NotReadyError } from './NotReadyError';
import type { FluxObject } from './types';

const clients = new Map<string, KubeClient>();

/** Flux skips the clean-up of an object whose service account is gone, and says nothing. */
export async function lacksServiceAccount(
  client: KubeClient,
  { metadata: { namespace }, spec }: FluxObject,
): Promise<boolean> {
  const name = spec.serviceAccountName;
  return (
    !!name && !(await client.get({ ...kinds.serviceAccount, namespace, name }))
  );
}

export async function kubeconfigSecretOf(
  client: KubeClient,
  { metadata: { namespace }, spec }: FluxObject,
): Promise<KubeObject | undefined> {
  const name = spec.kubeConfig?.secretRef?.name;
  return name ? client.get({ ...kinds.secret, namespace, name }) : undefined;
}

async function remoteConnectionOf(
  context: StandInContext,
  object: FluxObject,
): Promise<Connection> {
  const { name, key } = object.spec.kubeConfig?.secretRef ?? {};
  if (!name) throw new Error('the lab needs spec.kubeConfig.secretRef');
  const label = `KubeConfig secret '${object.metadata.namespace}/${name}'`;
  const secret = await kubeconfigSecretOf(context.client, object);
  if (!secret)
    throw new Error(`could not get ${label}: secrets "${name}" not found`);
  return context.remote(readKubeconfigSecret(secret, key)).client.connection;
}

/**
 * A client for the cluster that the object deploys to, which acts as its service account.
 * `reason` is what `Ready` says if there is none. Without it, the conditions stay as they are.
 */
export async function destinationOf(
  context: StandInContext,
  object: FluxObject,
  reason?: string,
): Promise<KubeClient> {
  const { client } = context;
  const { serviceAccountName, kubeConfig } = object.spec;
  if (!serviceAccountName && !kubeConfig) return client;
  const connection = kubeConfig
    ? await remoteConnectionOf(context, object).catch(error => {
        throw reason ? new NotReadyError(reason, messageOf(error)) : error;
      })
    : client.connection;
  const user =
    serviceAccountName &&
    `system:serviceaccount:${object.metadata.namespace}:${serviceAccountName}`;
  const key = JSON.stringify([connection, user]);
  const destination = clients.get(key) ?? new KubeClient(connection, user);
  clients.set(key, destination);
  return destination;
}
