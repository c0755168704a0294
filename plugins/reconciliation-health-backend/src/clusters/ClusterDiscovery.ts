import type {
  LoggerService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import { ResponseError } from '@backstage/errors';
import type { Knex } from 'knex';
import type { Settings } from '../config/Settings';
import {
  clusterResource,
  ClusterStore,
  type ListedCluster,
} from '../database/ClusterStore';
import { LeaseStore } from '../database/LeaseStore';
import type { AddressDiscovery } from './AddressDiscovery';
import type { ChangeSignal } from './ChangeSignal';
import { CoalescedTask } from '../util/CoalescedTask';
import { describeError } from '../util/describeError';
import type { KubernetesPlugin } from './KubernetesPlugin';
import { mergeClusters } from './mergeClusters';

const INTERVAL_MS = 60_000;
const FIRST_RETRY_MS = 500;
/** The Kubernetes plugin starts beside this one, so the first few failures are no news. */
const FAILURES_BEFORE_WARNING = 6;

/** Keeps the stored list of clusters in step with the config and the Kubernetes plugin. */
export class ClusterDiscovery {
  private readonly task = new CoalescedTask(() => this.discover());
  private readonly stopping = new AbortController();
  private setbacks = 0;
  private backendStarted = false;

  constructor(
    private readonly options: {
      addresses: AddressDiscovery;
      changes: ChangeSignal;
      config: RootConfigService;
      db: Knex;
      kubernetes: KubernetesPlugin;
      logger: LoggerService;
      settings: Settings;
      onChange(): void;
    },
  ) {}

  /** Registers the configured clusters without waiting for the Kubernetes plugin. */
  async start(): Promise<void> {
    await this.options.addresses.storeConfigured();
    await this.store(undefined);
    this.task.runWithin(0);
  }

  /** From now on, a Kubernetes plugin in this backend has its routes. */
  onBackendStarted(): void {
    this.backendStarted = true;
    this.task.runWithin(0);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.task.stop();
  }

  private async discover(): Promise<void> {
    const { config, kubernetes, logger } = this.options;
    const { backendStarted } = this;
    let isAbsent = false;
    let listed: ListedCluster[] | undefined;
    try {
      listed = await kubernetes.listClusters(this.stopping.signal);
    } catch (error) {
      if (this.stopping.signal.aborted) return;
      const notFound =
        error instanceof ResponseError && error.statusCode === 404;
      isAbsent = backendStarted && (notFound || !config.has('kubernetes'));
      const level =
        this.setbacks === FAILURES_BEFORE_WARNING ? 'warn' : 'debug';
      logger[level](
        `The Kubernetes plugin did not list its clusters; known ones are kept: ${describeError(
          error,
        )}`,
      );
    }
    await this.storeAddresses(listed !== undefined);
    try {
      await this.store(listed);
      if (listed || isAbsent) await this.markComplete();
    } catch (error) {
      logger.warn(`Could not store the clusters: ${describeError(error)}`);
    }

    // An empty list is asked for again soon too: clusters may come from a catalog that is still filling.
    this.setbacks = listed?.length ? 0 : this.setbacks + 1;
    const retryMs = FIRST_RETRY_MS * 2 ** (this.setbacks - 1);
    this.task.runWithin(
      this.setbacks ? Math.min(retryMs, INTERVAL_MS) : INTERVAL_MS,
    );
  }

  /** A Kubernetes plugin that answers has a catalog that does, if it takes clusters from there. */
  private async storeAddresses(withCatalog: boolean): Promise<void> {
    const { addresses, logger } = this.options;
    try {
      await addresses.storeConfigured();
      if (withCatalog) await addresses.storeCatalogued();
    } catch (error) {
      logger.warn(`Could not read the clusters' URLs: ${describeError(error)}`);
    }
  }

  private async markComplete(): Promise<void> {
    const store = new ClusterStore(this.options.db);
    if (await store.isComplete()) return;
    await store.markComplete();
    this.options.changes.publish();
  }

  private async store(listed: ListedCluster[] | undefined): Promise<void> {
    const { changes, db, settings, onChange } = this.options;
    const store = new ClusterStore(db);
    const known = await store.list();
    const held = await new LeaseStore(db).listHeld();
    const wanted = mergeClusters(settings.clusters, listed, known);

    const changed = [...wanted.values()].filter(
      cluster => !known.some(other => isSame(cluster, other)),
    );
    // During a rolling update, another replica may scan a cluster that this one's config does not have.
    const gone = known.filter(
      ({ name, source }) =>
        !wanted.has(name) &&
        !(source === 'config' && held.has(clusterResource(name))),
    );
    for (const cluster of changed) await store.put(cluster);
    for (const { name } of gone) await store.retire(name);
    if (changed.length + gone.length > 0) {
      changes.publish();
      if (listed) onChange();
    }
  }
}

function isSame(a: ListedCluster, b: ListedCluster): boolean {
  return (
    a.name === b.name &&
    a.source === b.source &&
    a.unscannableReason === b.unscannableReason
  );
}
