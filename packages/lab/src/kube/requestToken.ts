import type { KubeClient } from './KubeClient';

const oneYearInSeconds = 365 * 24 * 3600;

export async function requestToken(
  client: KubeClient,
  namespace: string,
  serviceAccount: string,
): Promise<string> {
  const { status } = await client.json<{ status: { token: string } }>(
    `/api/v1/namespaces/${namespace}/serviceaccounts/${serviceAccount}/token`,
    { method: 'POST', body: { spec: { expirationSeconds: oneYearInSeconds } } },
  );
  return status.token;
}
