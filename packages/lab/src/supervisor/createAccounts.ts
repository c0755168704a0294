import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyManifests } from '../kube/applyManifests';
import type { KubeClient } from '../kube/KubeClient';
import { requestToken } from '../kube/requestToken';
import { manifestsDir, rbacDir } from '../util/paths';
import { waitFor } from '../util/waitFor';

const shipped = ['read', 'read-everywhere', 'act', 'act-everywhere'];
const NAMESPACE = 'reconciliation-health';

/** Applies the RBAC that adopters are given, so that every test proves it sufficient. Gives the tokens. */
export async function createAccounts(
  client: KubeClient,
): Promise<{ reader: string; actor: string }> {
  for (const file of [
    join(manifestsDir, 'sample-kinds.yaml'),
    ...shipped.map(name => join(rbacDir, `${name}.yaml`)),
  ])
    await applyManifests(client, readFileSync(file, 'utf8'));
  await waitFor('the reader’s rules to be gathered', async () => {
    const role = await client.text(
      '/apis/rbac.authorization.k8s.io/v1/clusterroles/reconciliation-health-read',
    );
    return role.includes('"pods"') && role.includes('"lab.');
  });
  return {
    reader: await requestToken(client, NAMESPACE, 'reader'),
    actor: await requestToken(client, NAMESPACE, 'actor'),
  };
}
