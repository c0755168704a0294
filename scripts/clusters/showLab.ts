import { randomBytes } from 'node:crypto';
import { type Lab, scenarioNames } from 'reconciliation-health-lab';
import { inRepository } from '../util/inRepository';
import { kubernetesPluginConfig } from './kubernetesPluginConfig';
import { SPOKE, SPOKE_APP } from './provideSpoke';
import type { ShownCluster } from './ShownCluster';

const SRE = 'group:default/sre';

function configFor(clusters: Record<string, Lab>): object {
  const accessAs = (role: 'reader' | 'actor') =>
    Object.entries(clusters).map(([name, lab]) => ({
      name,
      url: lab.url,
      caData: lab.caData,
      token: lab.token(role),
    }));
  return {
    kubernetes: kubernetesPluginConfig(...accessAs('reader')),
    reconciliationHealth: {
      auditors: [SRE],
      environments: [
        {
          name: 'prod',
          namespaces: ['*-prod'],
          actions: {
            needApproval: ['decommission', 'purge-data'],
            approvers: [SRE],
          },
        },
        { name: 'staging', namespaces: ['*-staging'] },
        {
          name: 'preview',
          namespaces: ['*-preview'],
          notify: false,
        },
      ].map(environment => ({
        ...environment,
        clusters: Object.keys(clusters),
      })),
      actions: {
        // The app's database is in memory, so no saved copy outlives the key.
        encryptionKey: randomBytes(32).toString('base64'),
        clusters: accessAs('actor'),
      },
    },
  };
}

export function showLab(lab: Lab): ShownCluster {
  return {
    config: configFor({ lab }),
    components: scenarioNames,
    description: 'It shows the lab, a local Kubernetes control plane.',
  };
}

/** Only the spoke's component is waited for, since a lab that has been in use may have lost others. */
export function showLabAndSpoke(lab: Lab, spoke: Lab): ShownCluster {
  const locations = [
    'org.yaml',
    'entities.yaml',
    'spoke-entities.yaml',
    'templates/decommission.yaml',
  ].map(file => ({ type: 'file', target: inRepository('examples', file) }));
  return {
    config: { ...configFor({ lab, [SPOKE]: spoke }), catalog: { locations } },
    components: [SPOKE_APP],
    description:
      'It shows the lab, and a second cluster that the lab deploys to.',
  };
}
