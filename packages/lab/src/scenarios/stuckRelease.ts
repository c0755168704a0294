import { kinds } from '../kube/kinds';
import type { KubeObject } from '../kube/types';
import { fluxRoot, helmRelease } from './fluxObjects';
import { entityLabels, type Scenario, scenarioTimeoutMs } from './Scenario';
import type { ScenarioLab } from './ScenarioLab';
import { waitForCondition } from './waitForCondition';

type Pod = KubeObject<
  unknown,
  { containerStatuses?: { restartCount: number }[] }
>;

export const stuckRelease: Scenario = {
  needs: ['nodes', 'flux'],
  async run(lab, namespace) {
    const release = { ...kinds.helmRelease, namespace, name: 'storage-driver' };
    const commit = (timeouts: { install: string; upgrade: string }) =>
      lab.git.write(
        namespace,
        helmRelease(release, 'storage-driver', {
          install: { timeout: timeouts.install },
          upgrade: { timeout: timeouts.upgrade, remediation: { retries: 3 } },
          values: { labels: entityLabels(namespace) },
        }),
      );

    commit({ install: '2s', upgrade: '2s' });
    await lab.apply(fluxRoot(namespace));
    await waitForCondition(lab, release, 'Stalled', 'RetriesExceeded');

    // The team allows more time. Flux answers with an upgrade, which fails too, and has no good revision behind it.
    commit({ install: '20s', upgrade: '4s' });
    await waitForCondition(lab, release, 'Stalled', 'MissingRollbackTarget');

    const haveRestarted = async () => {
      const pods = await lab.list<Pod>({ ...kinds.pod, namespace });
      return (
        pods.length > 0 &&
        pods.every(
          pod => (pod.status?.containerStatuses?.[0].restartCount ?? 0) >= 3,
        )
      );
    };
    await lab.waitFor(
      "the driver's pods to crash-loop",
      haveRestarted,
      scenarioTimeoutMs,
    );
  },
};

/** Gives every node the labels that the driver of `stuck-release` needs. */
export async function addTopologyLabels(lab: ScenarioLab): Promise<void> {
  const labels = {
    'topology.kubernetes.io/region': 'lab',
    'topology.kubernetes.io/zone': 'lab-a',
  };
  for (const { metadata } of await lab.list(kinds.node)) {
    await lab.patch(
      { ...kinds.node, name: metadata.name },
      { metadata: { labels } },
    );
  }
}
