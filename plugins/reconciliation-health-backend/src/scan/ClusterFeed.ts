import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  type ClusterConnection,
  ClusterWatcher,
  connectDirectly,
} from 'backstage-plugin-reconciliation-health-node';
import { isCustomKind, type Snapshot } from 'reconciliation-health-engine';
import type { KubernetesPlugin } from '../clusters/KubernetesPlugin';
import type { Settings } from '../config/Settings';
import type { ScanResult } from '../database/ScanResult';
import type { RuleRegistry } from './RuleRegistry';

/** How long a read may be under way before pages are told that the cluster is slow. */
const PATIENCE_MS = 30_000;

export interface Observation {
  connection: ClusterConnection;
  snapshot: Snapshot;
  observedAt: number;
}

/** A cluster's connection and watcher. Hands out only snapshots that are whole and current. */
export class ClusterFeed {
  private connection?: ClusterConnection;
  private watcher?: ClusterWatcher;
  private unsyncedSince?: number;

  constructor(
    private readonly options: {
      cluster: string;
      kubernetes: KubernetesPlugin;
      logger: LoggerService;
      ruleRegistry: RuleRegistry;
      settings: Settings;
      onChange(): void;
    },
  ) {}

  /** Undefined while the cluster is being read. Throws why it cannot be. */
  async observe(
    namespaces: string[],
    previous: ScanResult,
  ): Promise<Observation | undefined> {
    const { staleAfterMs } = this.options.settings;
    const watcher = this.watcher ?? (await this.open(namespaces, previous));
    watcher.setFallbackNamespaces(namespaces);

    const { synced, error, observedAt } = watcher.state();
    if (error) throw new Error(error);
    if (!synced || !observedAt || !this.connection) {
      this.unsyncedSince ??= Date.now();
      const waitedMs = Date.now() - this.unsyncedSince;
      if (waitedMs < Math.min(PATIENCE_MS, staleAfterMs)) return undefined;
      throw new Error('The cluster is slow to answer and is still being read.');
    }
    this.unsyncedSince = undefined;
    if (Date.now() - observedAt.getTime() > staleAfterMs) {
      throw new Error('The cluster has stopped answering.');
    }
    return {
      connection: this.connection,
      snapshot: watcher.snapshot(),
      observedAt: observedAt.getTime(),
    };
  }

  /** The objects as they are this moment, if the cluster is being followed. */
  peek(): Snapshot | undefined {
    const state = this.watcher?.state();
    return state?.synced && !state.error ? this.watcher?.snapshot() : undefined;
  }

  async close(): Promise<void> {
    await this.watcher?.stop();
    this.connection?.close();
  }

  private async open(
    fallbackNamespaces: string[],
    previous: ScanResult,
  ): Promise<ClusterWatcher> {
    const { cluster, kubernetes, logger, ruleRegistry, settings, onChange } =
      this.options;
    const { direct, namespaces } = settings.clusters.get(cluster) ?? {};
    this.connection = direct
      ? await connectDirectly(direct)
      : kubernetes.connect(cluster);
    // Whatever led to these kinds may have gone, and not looking would resolve their findings.
    const troubledKinds = [...previous.findings.values()]
      .flatMap(({ finding }) => finding.chain)
      .filter(ref => !ref.cluster && isCustomKind(ref))
      .map(({ group, kind }) => ({ group, kind }));
    this.watcher = new ClusterWatcher({
      connection: this.connection,
      namespaces,
      extraKinds: [...settings.kinds, ...ruleRegistry.kinds, ...troubledKinds],
      maxObjects: settings.maxObjectsPerCluster,
      logger,
      onChange,
    });
    this.watcher.setFallbackNamespaces(fallbackNamespaces);
    this.watcher.start();
    return this.watcher;
  }
}
