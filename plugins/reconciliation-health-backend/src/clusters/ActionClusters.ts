import {
  ClusterClient,
  type ClusterConnection,
  connectDirectly,
} from 'backstage-plugin-reconciliation-health-node';
import type { ActionSettings } from '../config/Settings';

export interface ActionCluster {
  connection: ClusterConnection;
  client: ClusterClient;
}

/** The connections that may write. Each is opened on first use, from `actions.clusters` and from nowhere else. */
export class ActionClusters {
  private readonly opened = new Map<string, Promise<ActionCluster>>();
  private closed = false;

  constructor(private readonly credentials: ActionSettings['clusters']) {}

  async get(name: string): Promise<ActionCluster> {
    const access = this.credentials.get(name);
    if (!access || this.closed)
      throw new Error(`Actions are off for cluster ${name}.`);
    const cluster =
      this.opened.get(name) ??
      connectDirectly(access).then(
        connection => ({ connection, client: new ClusterClient(connection) }),
        error => {
          this.opened.delete(name);
          throw error;
        },
      );
    this.opened.set(name, cluster);
    return cluster;
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled(
      [...this.opened.values()].map(async cluster =>
        (await cluster).connection.close(),
      ),
    );
  }
}
