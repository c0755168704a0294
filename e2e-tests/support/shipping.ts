import {
  deployment,
  gitUrl,
  kinds,
  missingImageMarker,
  podScript,
  type Lab,
} from 'reconciliation-health-lab';

export const GOOD_IMAGE = 'registry.example.com/checkout:1.4.0';
export const BAD_IMAGE = `registry.example.com/checkout:${missingImageMarker}`;

/** Revisions of the Deployment `checkout`, for the component of the namespace's name. */
export function revisionsIn(namespace: string) {
  const revision = (image: string, value: string, script = {}) =>
    deployment(namespace, 'checkout', {
      annotations: podScript(script),
      container: { image, env: [{ name: 'PRICING_MODE', value }] },
    });
  return {
    ref: { ...kinds.deployment, namespace, name: 'checkout' },
    good: revision(GOOD_IMAGE, 'first-value'),
    badImage: revision(BAD_IMAGE, 'first-value'),
    crashing: revision('registry.example.com/checkout:1.5.0', 'second-value', {
      'exit-code': 2,
      'failure-log':
        'connecting to postgres://app:hunter2@db\npanic: column "<b>total</b>" does not exist',
    }),
  };
}

/** Has an Application that heals itself deploy the Git path `checkout`. */
export async function deployWithArgo(lab: Lab, namespace: string) {
  const metadata = {
    namespace: 'argocd',
    name: 'checkout',
    labels: { 'backstage.io/kubernetes-id': namespace },
    annotations: { 'reconciliation-health/owners': 'group:default/team-a' },
    finalizers: ['resources-finalizer.argocd.argoproj.io'],
  };
  await lab.apply({
    ...kinds.application,
    metadata,
    spec: {
      project: 'default',
      source: { repoURL: gitUrl, path: 'checkout', targetRevision: 'main' },
      destination: { server: 'https://kubernetes.default.svc', namespace },
      syncPolicy: { automated: { prune: true, selfHeal: true } },
    },
  });
}

export const application = {
  ...kinds.application,
  namespace: 'argocd',
  name: 'checkout',
};
