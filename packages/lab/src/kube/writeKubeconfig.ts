import { writeFileSync } from 'node:fs';
import { dump } from 'js-yaml';
import type { Connection } from './types';

export function writeKubeconfig(path: string, connection: Connection): string {
  writeFileSync(path, kubeconfigText(connection), { mode: 0o600 });
  return path;
}

export function kubeconfigText({ url, caData, token }: Connection): string {
  const kubeconfig = {
    apiVersion: 'v1',
    kind: 'Config',
    clusters: [
      {
        name: 'lab',
        cluster: { server: url, 'certificate-authority-data': caData },
      },
    ],
    users: [{ name: 'lab', user: { token } }],
    contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }],
    'current-context': 'lab',
  };
  return dump(kubeconfig, { lineWidth: -1 });
}
