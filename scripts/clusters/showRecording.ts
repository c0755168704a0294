import { readFileSync } from 'node:fs';
import { scenarioNames } from 'reconciliation-health-lab';
import { parseRecording, recordingFile } from '../snapshot/Recording';
import { serveRecording } from '../snapshot/serveRecording';
import type { Scope } from '../util/Scope';
import { kubernetesPluginConfig } from './kubernetesPluginConfig';
import type { ShownCluster } from './ShownCluster';

export async function showRecording(scope: Scope): Promise<ShownCluster> {
  const url = await serveRecording(
    scope,
    parseRecording(readFileSync(recordingFile, 'utf8'), new Date()),
  );
  return {
    config: {
      app: { title: 'Recorded snapshot (read-only)' },
      organization: { name: 'Recorded snapshot (read-only)' },
      // Without a token the plugin would look for in-cluster credentials. The replay ignores it.
      kubernetes: kubernetesPluginConfig({
        name: 'recorded-snapshot',
        url,
        token: 'unused',
      }),
    },
    components: scenarioNames,
    description:
      'It shows a recorded snapshot of the lab, read-only. Nothing in it will change.',
  };
}
