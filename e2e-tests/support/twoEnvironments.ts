import {
  deployment,
  kinds,
  type Lab,
  podScript,
  waitForCondition,
} from 'reconciliation-health-lab';

export const STAGING = 'pricing-staging';
export const PREVIEW = 'pricing-preview';

export const webIn = (namespace: string) => ({
  ...kinds.deployment,
  namespace,
  name: 'web',
});

/** A workload of `neighbour-app` that calls the Service in staging. */
export function caller(script = {}) {
  const env = [{ name: 'PRICING_URL', value: `http://web.${STAGING}.svc` }];
  return deployment('neighbour-app', 'checkout', {
    annotations: podScript(script),
    container: { env },
  });
}

/** Gives the entity a Deployment, a Service, a claim and a Secret in each of two namespaces. */
export async function deployTwice(lab: Lab, entity: string) {
  for (const namespace of [STAGING, PREVIEW]) {
    const named = (name: string) => ({
      namespace,
      name,
      labels: { 'backstage.io/kubernetes-id': entity },
    });
    await lab.apply([
      {
        ...kinds.namespace,
        metadata: {
          name: namespace,
          annotations: {
            'reconciliation-health/owners': 'group:default/team-a',
          },
        },
      },
      {
        ...kinds.secret,
        metadata: named('password'),
        stringData: { password: 'generated' },
      },
      {
        ...kinds.claim,
        metadata: named('prices'),
        spec: {
          accessModes: ['ReadWriteOnce'],
          resources: { requests: { storage: '1Gi' } },
        },
      },
      {
        ...kinds.service,
        metadata: named('web'),
        spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
      },
      {
        ...deployment(namespace, 'web', {
          pod: {
            volumes: [
              { name: 'data', persistentVolumeClaim: { claimName: 'prices' } },
            ],
          },
        }),
        metadata: named('web'),
      },
    ]);
  }
  await lab.apply(caller());
  for (const namespace of [STAGING, PREVIEW])
    await waitForCondition(lab, webIn(namespace), 'Available');
}
