import { existsSync } from 'node:fs';
import { applyManifests } from '../kube/applyManifests';
import { argoClusterSecret, kubeconfigSecret } from '../kube/clusterSecrets';
import type { KubeClient } from '../kube/KubeClient';
import { kinds } from '../kube/kinds';
import { labPaths } from '../util/paths';
import type { ClusterRequest, SupervisorConfig } from './protocol';
import { readLabState } from './readLabState';
import { spawnSupervisor } from './spawnSupervisor';

/** The clusters that a lab deploys to besides its own. Each is a lab with a supervisor of its own, which ends with this process. */
export class FurtherClusters {
  private readonly stops: (() => Promise<void>)[] = [];

  constructor(private readonly config: SupervisorConfig) {}

  async add(hub: KubeClient, { name, crds }: ClusterRequest): Promise<void> {
    if (!/^[a-z0-9]([a-z0-9-]{0,38}[a-z0-9])?$/.test(name))
      throw new Error(
        `"${name}" cannot name a cluster. Use up to 40 lower-case letters, digits and inner hyphens`,
      );
    const dir = labPaths(this.config.dir).cluster(name);
    if (existsSync(dir))
      throw new Error(`The name "${name}" is taken by another cluster`);
    const { stop } = await spawnSupervisor({
      dir,
      tools: this.config.tools,
      without: ['flux', 'argo', 'platform'],
      crds: crds ? this.config.crds : false,
      keepRunning: false,
    });
    this.stops.push(stop);

    const state = readLabState(dir);
    if (!state) throw new Error(`The cluster "${name}" has stopped`);
    const connection = { ...state, token: state.tokens.admin };
    await applyManifests(hub, [
      { ...kinds.namespace, metadata: { name: 'argocd' } },
      { ...kinds.namespace, metadata: { name: 'flux-system' } },
      argoClusterSecret(name, connection),
      kubeconfigSecret(
        { namespace: 'flux-system', name: `${name}-kubeconfig` },
        connection,
      ),
    ]);
  }

  async stop(): Promise<void> {
    await Promise.all(this.stops.map(stop => stop()));
  }
}
