import { kinds } from '../kube/kinds';
import { podScript } from '../standIns/nodes/podScript';
import type { Scenario } from './Scenario';
import { waitForCondition } from './waitForCondition';
import { deployment, job } from './workloads';

export const neighbourApp: Scenario = {
  needs: ['nodes'],
  team: 'team-b',
  async run(lab, namespace) {
    const cause = 'cannot remove old exports: the bucket is read-only';
    const annotations = podScript({
      'exit-code': 1,
      'failure-log': `error: ${cause}`,
      'termination-message': cause,
    });
    await lab.apply([
      deployment(namespace, 'reports'),
      job(namespace, 'cleanup', { annotations }),
    ]);
    await waitForCondition(
      lab,
      { ...kinds.deployment, namespace, name: 'reports' },
      'Available',
    );
    await waitForCondition(
      lab,
      { ...kinds.job, namespace, name: 'cleanup' },
      'Failed',
    );
  },
};
