import { existsSync } from 'node:fs';
import {
  readArgoClusterSecret,
  readKubeconfigSecret,
} from '../kube/clusterSecrets';
import { KubeClient } from '../kube/KubeClient';
import { kinds } from '../kube/kinds';
import type { Connection } from '../kube/types';
import type { Lab } from './Lab';
import { startLab } from './startLab';

jest.setTimeout(240_000);

describe('a second cluster', () => {
  let hub: Lab;
  let spoke: Lab;

  beforeAll(async () => {
    hub = await startLab({ without: ['metrics', 'platform'] });
    spoke = await hub.addCluster('spoke');
  });
  afterAll(() => hub?.stop());

  const system = { ...kinds.namespace, name: 'kube-system' };

  async function identityAt(connection: Connection) {
    const client = new KubeClient(connection);
    const found = await client.get(system).finally(() => client.disconnect());
    return found?.metadata.uid;
  }

  async function secret(namespace: string, name: string) {
    return (await hub.get({ ...kinds.secret, namespace, name }))!;
  }

  it('is found through the Secrets that Argo CD and Flux read', async () => {
    await hub.apply(
      spoke.kubeconfigSecret({ namespace: 'default', name: 'remote' }),
    );
    const argo = readArgoClusterSecret(await secret('argocd', 'cluster-spoke'));
    const connections = [
      argo.connection,
      readKubeconfigSecret(await secret('flux-system', 'spoke-kubeconfig')),
      readKubeconfigSecret(await secret('default', 'remote')),
    ];

    const { uid } = (await spoke.get(system))!.metadata;
    expect(argo.name).toBe('spoke');
    expect(uid).not.toBe((await hub.get(system))!.metadata.uid);
    expect(await Promise.all(connections.map(identityAt))).toEqual([
      uid,
      uid,
      uid,
    ]);
  });

  it('has nodes and storage, and none of the GitOps kinds', async () => {
    expect(await spoke.list(kinds.node)).toHaveLength(3);
    expect(await spoke.list(kinds.storageClass)).toHaveLength(1);
    expect(await spoke.list(kinds.crd)).toEqual([]);
  });

  it.each([
    ['spoke', 'is taken'],
    ['../spoke', 'cannot name a cluster'],
  ])('refuses the name %s', async (name, why) => {
    await expect(hub.addCluster(name)).rejects.toThrow(why);
  });

  it('ends with the first', async () => {
    const connection = { ...spoke, token: spoke.token('admin') };
    await hub.stop();
    expect(existsSync(spoke.dir)).toBe(false);
    await expect(identityAt(connection)).rejects.toThrow('ECONNREFUSED');
  });
});
