import {
  ClusterClient,
  type ClusterConnection,
  connectDirectly,
} from 'backstage-plugin-reconciliation-health-node';
import type { ActionSettings } from '../config/Settings';
import { ConnectionPool } from './ConnectionPool';

export interface ActionCluster {
  connection: ClusterConnection;
  client: ClusterClient;
}

/** The connections that may write. They come from `actions.clusters` and from nowhere else. */
export class ActionClusters extends ConnectionPool<ActionCluster> {
  constructor(credentials: ActionSettings['clusters']) {
    super(async name => {
      const access = credentials.get(name);
      if (!access) throw new Error(`Actions are off for cluster ${name}.`);
      const connection = await connectDirectly(access);
      return { connection, client: new ClusterClient(connection) };
    });
  }
}
