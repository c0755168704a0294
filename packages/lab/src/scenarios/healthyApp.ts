import { kinds } from '../kube/kinds';
import { podScript } from '../standIns/nodes/podScript';
import { fluxRoot, helmRelease } from './fluxObjects';
import { entityLabels, type Scenario } from './Scenario';
import { waitForCondition } from './waitForCondition';

export const healthyApp: Scenario = {
  needs: ['nodes', 'volumes', 'flux'],
  async run(lab, namespace) {
    const release = { ...kinds.helmRelease, namespace, name: 'web' };
    const values = {
      labels: entityLabels(namespace),
      podAnnotations: podScript({ log: 'Listening on :8080' }),
    };
    lab.git.write(namespace, helmRelease(release, 'web-app', { values }));
    await lab.apply(fluxRoot(namespace));
    await waitForCondition(lab, release, 'Ready');
    await waitForCondition(
      lab,
      { ...kinds.job, namespace, name: 'web-migrate' },
      'Complete',
    );
  },
};
