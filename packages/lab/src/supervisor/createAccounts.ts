import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { load } from 'js-yaml';
import { applyManifests } from '../kube/applyManifests';
import type { KubeClient } from '../kube/KubeClient';
import { parseManifests } from '../kube/parseManifests';
import { requestToken } from '../kube/requestToken';
import type { KubeObject } from '../kube/types';
import { accessChartDir, manifestsDir, rbacDir } from '../util/paths';
import { waitFor } from '../util/waitFor';

const shipped = ['read', 'read-everywhere'];
const NAMESPACE = 'reconciliation-health';

/** The chart with every action granted, and no wildcard. */
async function actorManifests(helm: string): Promise<KubeObject[]> {
  const { actor } = load(
    readFileSync(join(accessChartDir, 'values.yaml'), 'utf8'),
  ) as { actor: { actions: object } };
  const { stdout } = await promisify(execFile)(
    helm,
    [
      ...['template', NAMESPACE, accessChartDir, '--namespace', NAMESPACE],
      ...['--values', join(manifestsDir, 'actor-values.yaml')],
      ...Object.keys(actor.actions).map(
        name => `--set=actor.actions.${name}=true`,
      ),
    ],
    { env: { KUBECONFIG: devNull } },
  );
  return parseManifests(stdout);
}

/** Applies the RBAC that adopters are given, so that every test proves it sufficient. Gives the tokens. */
export async function createAccounts(
  client: KubeClient,
  helm: string,
): Promise<{ reader: string; actor: string }> {
  for (const file of [
    join(manifestsDir, 'sample-kinds.yaml'),
    ...shipped.map(name => join(rbacDir, `${name}.yaml`)),
  ])
    await applyManifests(client, readFileSync(file, 'utf8'));
  await Promise.all((await actorManifests(helm)).map(one => client.apply(one)));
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
