import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';

/** These take their token from the signed-in user's browser. */
const PER_USER_PROVIDERS = ['aks', 'google', 'oidc'];
/** These give a bearer token or fail. */
const BEARER_PROVIDERS = [
  'aws',
  'azure',
  'googleServiceAccount',
  'serviceAccount',
];

export interface ProxyAccess {
  /** What the proxy must be told to send to the cluster. */
  authorization?: string;
  /** Why the proxy must not be asked. */
  refusal?: string;
}

/**
 * Before 0.21.13, the proxy passes its caller's `Authorization` on unless it has a bearer token to put there. Ours
 * would let whoever runs that cluster use the Kubernetes plugin's credentials for all the others.
 */
export function proxyAccessFor(
  provider: string,
  trust: { withholdsToken: boolean; providers: readonly string[] },
): ProxyAccess {
  if (PER_USER_PROVIDERS.includes(provider))
    return { refusal: explainPerUserAuth(provider) };
  // An empty one takes the place of ours, and kubectl then adds its own.
  if (provider === 'localKubectlProxy') return { authorization: '' };
  // For any other provider that would also replace its credential, which may be a client certificate.
  return BEARER_PROVIDERS.includes(provider) ||
    trust.withholdsToken ||
    trust.providers.includes(provider)
    ? {}
    : { refusal: explainUnknownAuth(provider) };
}

export function isPerUserRefusal(refusal: string): boolean {
  return PER_USER_PROVIDERS.map(explainPerUserAuth).includes(refusal);
}

function explainPerUserAuth(provider: string): string {
  return (
    `The Kubernetes plugin reaches this cluster only as the signed-in user (authProvider ${provider}), so it cannot ` +
    'be scanned. Give it a credential, or exclude it, under reconciliationHealth.clusters; or name the clusters ' +
    `that this entity runs in with the annotation ${entityAnnotations.clusters}.`
  );
}

function explainUnknownAuth(provider: string): string {
  return (
    `With authProvider ${provider}, the Kubernetes plugin’s proxy could pass this plugin’s service token on to the ` +
    'cluster, so it is not used. Upgrade @backstage/plugin-kubernetes-backend to 0.21.15 or later, or give the cluster ' +
    'a credential under reconciliationHealth.clusters. If such a version runs in another backend, or the provider always ' +
    'gives a bearer token, add the provider to reconciliationHealth.trustedAuthProviders instead.'
  );
}
