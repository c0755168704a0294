import { kinds } from '../kube/kinds';
import { podScript } from '../standIns/nodes/podScript';
import { entityLabels, type Scenario } from './Scenario';
import { waitForCondition } from './waitForCondition';

export const failedTeardown: Scenario = {
  needs: ['nodes'],
  async run(lab, namespace) {
    const name = 'delete-package';
    const cause =
      'cannot drop database "orders": 3 sessions are still connected';
    const annotations = podScript({
      'exit-code': 3,
      log: 'Uninstalling package orders 2.7.0\nDropping database "orders"',
      'failure-log': `error: ${cause}`,
      'termination-message': cause,
    });
    const containers = [
      {
        name: 'teardown',
        image: 'registry.example.com/packages/orders:2.7.0',
        args: ['delete'],
      },
    ];
    await lab.apply({
      ...kinds.job,
      metadata: { namespace, name, labels: entityLabels(namespace) },
      spec: {
        backoffLimit: 0,
        template: {
          metadata: { annotations },
          spec: { restartPolicy: 'Never', containers },
        },
      },
    });
    await waitForCondition(lab, { ...kinds.job, namespace, name }, 'Failed');
  },
};
