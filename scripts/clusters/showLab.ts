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
    },
    components: scenarioNames,
    description: 'It shows the lab, a local Kubernetes control plane.',
  };
}
