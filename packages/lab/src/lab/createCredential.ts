import { applyManifests } from '../kube/applyManifests';
import type { KubeClient } from '../kube/KubeClient';
import { kinds } from '../kube/kinds';
import { requestToken } from '../kube/requestToken';

export interface CredentialRequest {
  name: string;
  rules: {
    apiGroups?: string[];
    resources?: string[];
    resourceNames?: string[];
    nonResourceURLs?: string[];
    verbs: string[];
  }[];
  /** Grants the rules in this namespace only. Call again with the same name to add another. */
  namespace?: string;
}

const apiGroup = 'rbac.authorization.k8s.io';

/** Gives the token of a service account that may do what the rules say. */
export async function createCredential(
  client: KubeClient,
  request: CredentialRequest,
): Promise<string> {
  const { name, rules, namespace } = request;
  const account = { name: `credential-${name}`, namespace: 'lab-system' };
  const metadata = { name: account.name, namespace };
  const apiVersion = `${apiGroup}/v1`;
  const kind = namespace ? 'Role' : 'ClusterRole';
  await applyManifests(client, [
    { ...kinds.serviceAccount, metadata: account },
    { apiVersion, kind, metadata, rules },
    {
      apiVersion,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup, kind, name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', ...account }],
    },
  ]);
  return requestToken(client, account.namespace, account.name);
}
