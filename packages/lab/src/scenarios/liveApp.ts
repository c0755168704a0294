import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from '../kube/kinds';
import { podScript } from '../standIns/nodes/podScript';
import type { DataBox } from '../standIns/platform/types';
import { deployPlatformApp } from './deployPlatformApp';
import { entityLabels, type Scenario, scenarioTimeoutMs } from './Scenario';
import { podTemplate } from './workloads';

function teardown(scenario: string) {
  return {
    ...kinds.cronJob,
    metadata: {
      name: 'teardown',
      labels: entityLabels(scenario),
      annotations: { 'reconciliation-health/teardown': 'true' },
    },
    spec: {
      schedule: '0 0 1 1 *',
      suspend: true,
      jobTemplate: {
        spec: {
          backoffLimit: 0,
          template: podTemplate('teardown', {
            annotations: podScript({ log: 'Removed the DNS record' }),
            pod: { restartPolicy: 'Never' },
          }),
        },
      },
    },
  };
}

/** A healthy application with data of both sorts and a teardown Job, ready to be decommissioned. */
export const liveApp: Scenario = {
  needs: ['nodes', 'volumes', 'argo', 'platform'],
  async run(lab, namespace) {
    const name = 'uploads';
    await deployPlatformApp(lab, namespace, {
      manifests: [teardown(namespace)],
      dataBoxes: [name],
    });
    const store = await lab.waitFor(
      `the DataBox ${name} to have a store`,
      async () =>
        (
          await lab.get<DataBox>({ ...kinds.dataBox, namespace, name })
        )?.status?.store,
      scenarioTimeoutMs,
    );
    writeFileSync(
      join(lab.storeDirectory(store), 'receipt.txt'),
      'order 1042, paid',
    );
  },
};
