import { kinds } from '../kube/kinds';
import { entityLabels, type Scenario } from './Scenario';
import { waitForCondition } from './waitForCondition';
import { deployment } from './workloads';

/** A healthy workload with a claim, in a namespace that the example app takes for production. */
export const billingApp: Scenario = {
  needs: ['nodes', 'volumes'],
  namespace: 'billing-prod',
  async run(lab, namespace) {
    const labels = entityLabels('billing-app');
    const volumes = [
      { name: 'data', persistentVolumeClaim: { claimName: 'invoices' } },
    ];
    await lab.apply([
      {
        ...kinds.claim,
        metadata: { namespace, name: 'invoices', labels },
        spec: {
          accessModes: ['ReadWriteOnce'],
          resources: { requests: { storage: '1Gi' } },
        },
      },
      {
        ...deployment(namespace, 'web', { pod: { volumes } }),
        metadata: { namespace, name: 'web', labels },
      },
    ]);
    await waitForCondition(
      lab,
      { ...kinds.deployment, namespace, name: 'web' },
      'Available',
    );
  },
};
