import {
  deployment,
  kinds,
  type Lab,
  podScript,
} from 'reconciliation-health-lab';

const PREVIEW = 'billing-preview';

/** Gives `billing-app` a workload that crashes, in a preview. Returns what removes it again. */
export async function breakPreview(lab: Lab) {
  const broken = deployment(PREVIEW, 'web', {
    annotations: podScript({ 'exit-code': 1 }),
  });
  broken.metadata.labels = { 'backstage.io/kubernetes-id': 'billing-app' };
  await lab.apply([
    {
      ...kinds.namespace,
      metadata: {
        name: PREVIEW,
        annotations: { 'reconciliation-health/owners': 'group:default/team-a' },
      },
    },
    broken,
  ]);
  return () =>
    lab.delete({ ...kinds.deployment, namespace: PREVIEW, name: 'web' });
}
