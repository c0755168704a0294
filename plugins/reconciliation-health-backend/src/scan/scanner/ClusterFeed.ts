import {
  ClusterConnection,
  ClusterWatcher,
  connectDirectly,
  connectThroughProxy,
} from 'backstage-plugin-reconciliation-health-node';
import { ClusterObject, isCustomKind } from 'reconciliation-health-engine';
import { ScanResult } from '../../database/ScanResult';
import { ScanSettings } from '../live/ScanSettings';
import { ScanHost, ScanLogger } from './ScanHost';

/** How long a read may be under way before pages are told that the cluster is slow. */
const PATIENCE_MS = 30_000;

const MAX_SILENCE_MS = 10_000;

type WatchedChanges = ReturnType<ClusterWatcher['takeChanges']>;

export interface Observation extends WatchedChanges {
  connection: ClusterConnection;
  observedAt: number;
  /** Every object. It fits the coverage only until something is awaited. */
  all(): Map<string, ClusterObject>;
}

/** A cluster's connection and watcher. Hands out changes only while its copy is whole and current. */
export class ClusterFeed {
  private watch?: { connection: ClusterConnection; watcher: ClusterWatcher };
  private pending: WatchedChanges['objects'] = new Map();
  private namespaces?: string[];
  private unsyncedSince?: number;

  constructor(
    private readonly options: {
      host: Pick<ScanHost, 'clusterAuthorization' | 'proxyUrl' | 'proxyToken'>;
      logger: ScanLogger;
      settings: ScanSettings;
      /** Sees each change at once, where `observe` gives only the last state of each object. */
      onObjects(changes: WatchedChanges): void;
      onChange(): void;
    },
  ) {}

  /** Starts reading, unless it has. `namespaces` are where to look if the cluster may not be read as a whole. */
  async follow(namespaces: string[], previous: ScanResult): Promise<void> {
    const isNew = !this.watch;
    const { watcher } = (this.watch ??= await this.open(previous));
    if (namespaces !== this.namespaces)
      watcher.setFallbackNamespaces(namespaces);
    this.namespaces = namespaces;
    if (isNew) watcher.start();
  }

  /** What has changed since the last observation. Undefined while the cluster is being read. Throws why it cannot be. */
  observe(): Observation | undefined {
    if (!this.watch) return undefined;
    const { staleAfterMs } = this.options.settings;
    const { connection, watcher } = this.watch;
    const { synced, error, observedAt } = watcher.state();
    if (error) throw new Error(error);
    if (!synced || !observedAt) {
      this.unsyncedSince ??= Date.now();
      const waitedMs = Date.now() - this.unsyncedSince;
      if (waitedMs < Math.min(PATIENCE_MS, staleAfterMs)) return undefined;
      throw new Error('The cluster is slow to answer and is still being read.');
    }
    this.unsyncedSince = undefined;
    if (Date.now() - observedAt.getTime() > staleAfterMs)
      throw new Error('The cluster has stopped answering.');
    const { coverage } = this.drain(watcher);
    const { pending: objects } = this;
    this.pending = new Map();
    const all = () =>
      new Map(watcher.snapshot().objects.map(object => [object.key, object]));
    return {
      connection,
      objects,
      coverage,
      all,
      observedAt: observedAt.getTime(),
    };
  }

  /** Has the cluster show now that it is there. */
  confirm(): void {
    this.watch?.watcher.confirm();
  }

  async close(): Promise<void> {
    await this.watch?.watcher.stop();
    this.watch?.connection.close();
  }

  private drain(watcher: ClusterWatcher): WatchedChanges {
    const changes = watcher.takeChanges();
    this.options.onObjects(changes);
    if (this.pending.size === 0) this.pending = changes.objects;
    else
      for (const [key, object] of changes.objects)
        this.pending.set(key, object);
    return changes;
  }

  private async open(
    previous: ScanResult,
  ): Promise<NonNullable<ClusterFeed['watch']>> {
    const { host, logger, settings, onChange } = this.options;
    const connection = settings.direct
      ? await connectDirectly(settings.direct)
      : connectThroughProxy({
          clusterName: settings.cluster,
          getBaseUrl: () => host.proxyUrl(),
          getToken: () => host.proxyToken(),
          getClusterAuthorization: () => host.clusterAuthorization(),
        });
    // Whatever led to these kinds may have gone, and not looking would resolve their findings.
    const troubledKinds = [...previous.findings.values()]
      .flatMap(({ finding }) => finding.chain)
      .filter(ref => !ref.cluster && isCustomKind(ref))
      .map(({ group, kind }) => ({ group, kind }));
    const watcher: ClusterWatcher = new ClusterWatcher({
      connection,
      namespaces: settings.namespaces,
      extraKinds: [
        ...settings.kinds,
        ...(settings.modules?.watched ?? []),
        ...troubledKinds,
      ],
      maxObjects: settings.maxObjectsPerCluster,
      // A cluster that is to count as fresh must be heard from well within that time.
      timing: {
        heartbeatMs: Math.min(MAX_SILENCE_MS, settings.staleAfterMs / 4),
      },
      logger,
      onChange: () => {
        const { synced, error } = watcher.state();
        if (synced && !error) this.drain(watcher);
        onChange();
      },
    });
    return { connection, watcher };
  }
}
