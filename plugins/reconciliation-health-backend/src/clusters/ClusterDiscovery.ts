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
import { countReplicas, LeaseStore } from '../database/LeaseStore';
import type { AddressDiscovery } from './AddressDiscovery';
import type { ChangeSignal } from './ChangeSignal';
import { CoalescedTask } from '../util/CoalescedTask';
import { describeError } from '../util/describeError';
import type { KubernetesPlugin } from './KubernetesPlugin';
import { type Listing, mergeClusters } from './mergeClusters';
import { whyMissing } from './standingOf';

const INTERVAL_MS = 60_000;
/** By then, a replica whose Kubernetes plugin lists a missing cluster has said so. */
const EVERY_REPLICA_ASKS_MS = 2 * INTERVAL_MS;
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
    await this.store('failed');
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
    const { config, logger, settings } = this.options;
    const { backendStarted } = this;
    const listing = await this.list(backendStarted);
    if (this.stopping.signal.aborted) return;
    const hasAnswered = typeof listing !== 'string';
    const hasClusters = hasAnswered && listing.length > 0;
    // A locator that has found nothing at all has shown no more than one that has failed.
    const isComplete =
      hasClusters ||
      (listing !== 'failed' && !settings.kubernetes.discovers) ||
      (backendStarted && !config.has('kubernetes'));
    let isAnyMissing = false;
    await this.storeAddresses(hasAnswered);
    try {
      const clusters = await this.store(listing);
      isAnyMissing = clusters.some(one => one.missingSince !== undefined);
      if (isComplete) await this.markComplete();
    } catch (error) {
      logger.warn(`Could not store the clusters: ${describeError(error)}`);
    }

    // An empty or a partial list is asked for again soon too: clusters may come from a catalog that is still filling.
    this.setbacks = hasClusters && !isAnyMissing ? 0 : this.setbacks + 1;
    const retryMs = FIRST_RETRY_MS * 2 ** (this.setbacks - 1);
    this.task.runWithin(
      this.setbacks ? Math.min(retryMs, INTERVAL_MS) : INTERVAL_MS,
    );
  }

  private async list(backendStarted: boolean): Promise<Listing> {
    const { kubernetes, logger } = this.options;
    try {
      return await kubernetes.listClusters(this.stopping.signal);
    } catch (error) {
      if (this.stopping.signal.aborted) return 'failed';
      const level =
        this.setbacks === FAILURES_BEFORE_WARNING ? 'warn' : 'debug';
      logger[level](
        `The Kubernetes plugin did not list its clusters; known ones are kept: ${describeError(
          error,
        )}`,
      );
      const notFound =
        error instanceof ResponseError && error.statusCode === 404;
      return backendStarted && notFound ? 'absent' : 'failed';
    }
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

  private async store(listing: Listing): Promise<ListedCluster[]> {
    const { changes, db, logger, settings, onChange } = this.options;
    const store = new ClusterStore(db);
    const known = await store.list();
    const held = await new LeaseStore(db).listHeld();
    const now = Date.now();
    const isAlone = countReplicas(held) <= 1;
    const wanted = mergeClusters({
      settings,
      listing,
      known,
      now,
      isContested: ({ missingSince = now }) =>
        !isAlone && now - missingSince < EVERY_REPLICA_ASKS_MS,
    });

    const changed = [...wanted.values()].filter(
      cluster => !known.some(other => isSame(cluster, other)),
    );
    // During a rolling update, another replica may scan a cluster that this one's config does not have.
    const gone = known.filter(
      ({ name, source }) =>
        !wanted.has(name) &&
        !(source === 'config' && held.has(clusterResource(name))),
    );
    for (const cluster of changed) {
      await store.put(cluster);
      if (cluster.missingSince === now)
        logger.warn(
          `Cluster ${cluster.name} is missing. ${whyMissing(cluster)}`,
        );
    }
    for (const { name } of gone) await store.retire(name);
    if (changed.length + gone.length > 0) {
      changes.publish();
      if (listing !== 'failed') onChange();
    }
    return [...wanted.values()];
  }
}

function isSame(a: ListedCluster, b: ListedCluster): boolean {
  return (
    a.name === b.name &&
    a.source === b.source &&
    a.unscannableReason === b.unscannableReason &&
    a.listedFrom === b.listedFrom &&
    a.missingSince === b.missingSince
  );
}
