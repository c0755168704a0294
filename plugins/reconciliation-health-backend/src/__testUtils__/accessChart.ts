import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { provideLabTools, waitFor } from 'reconciliation-health-lab';

export const repository = join(__dirname, '../../../..');
export const chart = join(repository, 'charts/reconciliation-health');

/** Runs the real Helm as the lab's administrator. */
export async function helm(lab, ...args: string[]): Promise<string> {
  const env = {
    HOME: join(lab.dir, 'helm'),
    KUBECONFIG: lab.kubeconfig('admin'),
  };
  const tools = await provideLabTools();
  return (await promisify(execFile)(tools.helm, args, { env })).stdout;
}

export async function tokenOf(lab, namespace: string, account: string) {
  const ref = { apiVersion: 'v1', kind: 'Secret', namespace, name: account };
  await lab.apply({
    apiVersion: ref.apiVersion,
    kind: ref.kind,
    type: 'kubernetes.io/service-account-token',
    metadata: {
      namespace,
      name: account,
      annotations: { 'kubernetes.io/service-account.name': account },
    },
  });
  return atob(
    await waitFor('a token', async () => (await lab.get(ref)).data?.token),
  );
}
