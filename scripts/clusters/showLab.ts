import { randomBytes } from 'node:crypto';
import { type Lab, scenarioNames } from 'reconciliation-health-lab';
import { kubernetesPluginConfig } from './kubernetesPluginConfig';
import type { ShownCluster } from './ShownCluster';

export function showLab(lab: Lab): ShownCluster {
  const { url, caData } = lab;
  return {
    config: {
      kubernetes: kubernetesPluginConfig({
        name: 'lab',
        url,
        caData,
        token: lab.token('reader'),
      }),
      reconciliationHealth: {
        actions: {
          // The app's database is in memory, so no saved copy outlives the key.
          encryptionKey: randomBytes(32).toString('base64'),
          clusters: [{ name: 'lab', url, caData, token: lab.token('actor') }],
        },
      },
    },
    components: scenarioNames,
    description: 'It shows the lab, a local Kubernetes control plane.',
  };
}
