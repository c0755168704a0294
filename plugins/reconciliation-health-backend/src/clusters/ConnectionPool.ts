import type { ClusterConnection } from 'backstage-plugin-reconciliation-health-node';

/** One connection for each cluster, opened on first use. One that fails to open is tried again the next time. */
export class ConnectionPool<T extends { connection: ClusterConnection }> {
  private readonly opened = new Map<string, Promise<T>>();
  private closed = false;

  constructor(private readonly open: (name: string) => Promise<T>) {}

  async get(name: string): Promise<T> {
    if (this.closed) throw new Error('The backend is shutting down.');
    const cluster =
      this.opened.get(name) ??
      this.open(name).catch(error => {
        this.opened.delete(name);
        throw error;
      });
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
