import { parseYaml } from '../util/parseYaml';
import { kinds } from './kinds';
import type { Connection, KubeObject } from './types';
import { kubeconfigText } from './writeKubeconfig';

export const argoSecretTypeLabel = 'argocd.argoproj.io/secret-type';

/** The Secret by which Argo CD knows a cluster. */
export function argoClusterSecret(
  name: string,
  { url, token, caData }: Connection,
): KubeObject {
  return {
    ...kinds.secret,
    metadata: {
      namespace: 'argocd',
      name: `cluster-${name}`,
      labels: { [argoSecretTypeLabel]: 'cluster' },
    },
    stringData: {
      name,
      server: url,
      config: JSON.stringify({
        bearerToken: token,
        tlsClientConfig: { caData },
      }),
    },
  };
}

export function readArgoClusterSecret(secret: KubeObject): {
  name: string;
  connection: Connection;
} {
  const config = parseEntry(secret, 'config') as {
    bearerToken?: string;
    tlsClientConfig?: { caData?: string };
  };
  return {
    name: entryOf(secret, 'name') ?? '',
    connection: {
      url: entryOf(secret, 'server') ?? '',
      token: config.bearerToken ?? '',
      caData: config.tlsClientConfig?.caData ?? '',
    },
  };
}

/** The Secret that a Flux object names in `spec.kubeConfig.secretRef`. */
export function kubeconfigSecret(
  metadata: { namespace: string; name: string },
  connection: Connection,
): KubeObject {
  return {
    ...kinds.secret,
    metadata,
    stringData: { value: kubeconfigText(connection) },
  };
}

type Named<T> = (T & { name: string })[];

interface Kubeconfig {
  'current-context'?: string;
  contexts?: Named<{ context: { cluster: string; user: string } }>;
  clusters?: Named<{
    cluster: { server: string; 'certificate-authority-data'?: string };
  }>;
  users?: Named<{ user: { token?: string } }>;
}

/** Without a `key`, looks under `value` and then `value.yaml`, as Flux does. */
export function readKubeconfigSecret(
  secret: KubeObject,
  key = entryOf(secret, 'value') === undefined ? 'value.yaml' : 'value',
): Connection {
  const config = parseEntry(secret, key) as Kubeconfig;
  const context = config.contexts?.find(
    ({ name }) => name === config['current-context'],
  )?.context;
  const cluster = config.clusters?.find(
    ({ name }) => name === context?.cluster,
  )?.cluster;
  if (!cluster)
    throw new Error(`${describe(secret, key)} has no current cluster`);
  const user = config.users?.find(({ name }) => name === context?.user)?.user;
  return {
    url: cluster.server,
    caData: cluster['certificate-authority-data'] ?? '',
    token: user?.token ?? '',
  };
}

function entryOf(secret: KubeObject, key: string): string | undefined {
  const encoded = (secret.data as Record<string, string> | undefined)?.[key];
  return encoded && Buffer.from(encoded, 'base64').toString();
}

function parseEntry(secret: KubeObject, key: string): object {
  const text = entryOf(secret, key);
  if (!text) throw new Error(`${describe(secret, key)} is missing`);
  try {
    return Object(parseYaml(text));
  } catch {
    // The parser's message would quote the credential.
    throw new Error(`${describe(secret, key)} is not valid YAML`);
  }
}

function describe({ metadata }: KubeObject, key: string): string {
  return `The key "${key}" of the Secret ${metadata.namespace}/${metadata.name}`;
}
