import {
  ClusterClient,
  type ClusterConnection,
  connectDirectly,
} from 'backstage-plugin-reconciliation-health-node';
import type { Settings } from '../config/Settings';
import { ConnectionPool } from './ConnectionPool';
import type { KubernetesPlugin } from './KubernetesPlugin';

/** Connections with the scan's credential. Logs and Events are read with them, and a plan can tell that it reaches a cluster where actions are off. */
export class ReadOnlyClusters extends ConnectionPool<{
  connection: ClusterConnection;
  client: Pick<ClusterClient, 'listSlim'>;
}> {
  constructor({
    kubernetes,
    settings,
  }: {
    kubernetes: KubernetesPlugin;
    settings: Pick<Settings, 'clusters'>;
  }) {
    super(async name => {
      const { direct } = settings.clusters.get(name) ?? {};
      const connection = direct
        ? await connectDirectly(direct)
        : kubernetes.connect(name);
      return { connection, client: new ClusterClient(connection) };
    });
  }
}
