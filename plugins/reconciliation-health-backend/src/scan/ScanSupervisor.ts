import { randomUUID } from 'node:crypto';
import type {
  AuditorService,
  LoggerService,
  SchedulerService,
} from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';
import type { ActionClusters } from '../clusters/ActionClusters';
import type { KubernetesPlugin } from '../clusters/KubernetesPlugin';
import type { Settings } from '../config/Settings';
import { ClaimedIdStore } from '../entities/ClaimedIdStore';
import {
  clusterResource,
  ClusterStore,
  type StoredCluster,
} from '../database/ClusterStore';
import { EntityStore } from '../entities/EntityStore';
import { type Lease, LeaseStore } from '../database/LeaseStore';
import type { Meters } from '../metrics/Meters';
import { RemovalLog } from './RemovalLog';
import type { RuleRegistry } from './RuleRegistry';
import { CoalescedTask } from '../util/CoalescedTask';
import { describeError } from '../util/describeError';
import type { ChangeSignal } from '../clusters/ChangeSignal';
import { ClusterScanner, type KnownEntities } from './ClusterScanner';
import { ClusterShare } from './ClusterShare';
import { Neighbours } from './hubs/Neighbours';

const TICK_MS = 2000;
/** Each replica holds one such lease, so that the others can count it. */
const REPLICA = 'replica:';

/** Runs a scanner for each cluster in this replica's share. Never waits for a cluster. */
export class ScanSupervisor {
  private readonly task = new CoalescedTask(() => this.tick());
  private readonly leases: LeaseStore;
  private readonly neighbours: Neighbours;
  private readonly removals: RemovalLog;
  private readonly running = new Map<
    string,
    { lease: Lease; scanner: ClusterScanner }
  >();
  private readonly scheduled = new Set<string>();
  private readonly leaving = new Set<Promise<void>>();
  private entities: KnownEntities = {
    revision: 0,
    items: [],
    departed: new Map(),
  };
  private readonly share = new ClusterShare();
  private presence?: Lease;
  private failing = false;

  constructor(
    private readonly options: {
      actionClusters: ActionClusters;
      auditor: AuditorService;
      changes: ChangeSignal;
      db: Knex;
      kubernetes: KubernetesPlugin;
      logger: LoggerService;
      meters: Meters;
      ruleRegistry: RuleRegistry;
      scheduler: SchedulerService;
      settings: Settings;
    },
  ) {
    this.leases = new LeaseStore(options.db);
    this.neighbours = new Neighbours(options);
    this.removals = new RemovalLog(options.db);
  }

  /** Looks for new clusters and entities now, and regularly from then on. */
  wake(): void {
    this.task.runWithin(0);
  }

  async stop(): Promise<void> {
    await this.task.stop();
    for (const cluster of this.running.keys()) this.leave(cluster);
    await Promise.all(this.leaving);
    // A lease that cannot be given back runs out by itself.
    if (this.presence) await this.leases.remove(this.presence).catch(() => {});
  }

  private async tick(): Promise<void> {
    try {
      await this.loadEntities();
      for (const cluster of await this.removals.refresh())
        this.running.get(cluster)?.scanner.evaluateWhole();
      await this.shareClusters();
      this.failing = false;
    } catch (error) {
      this.options.logger[this.failing ? 'debug' : 'warn'](
        `Could not take on clusters to scan: ${describeError(error)}`,
      );
      this.failing = true;
    }
    this.task.runWithin(TICK_MS);
  }

  private async loadEntities(): Promise<void> {
    const store = new EntityStore(this.options.db);
    // Read first, so that the list is at least as new as the revision claims.
    const revision = await store.revision();
    if (revision === this.entities.revision) return;
    const items = await store.list();
    const departed = await new ClaimedIdStore(this.options.db).listDeparted();
    this.entities = { revision, items, departed };
    for (const { scanner } of this.running.values()) scanner.evaluate();
  }

  private async shareClusters(): Promise<void> {
    const clusters = await new ClusterStore(this.options.db).list();
    const wanted = clusters.filter(c => this.canScan(c)).map(c => c.name);

    const renewed = await this.renewLeases();
    for (const [cluster, { lease }] of this.running) {
      if (!renewed.has(lease.resource) || !wanted.includes(cluster)) {
        this.leave(cluster);
      }
    }

    await this.neighbours.refresh(clusters);
    for (const { scanner } of this.running.values()) scanner.noteNeighbours();

    const held = await this.leases.listHeld();
    const own = [...this.running.keys()];
    const { take, leave } = this.share.next({
      wanted,
      own,
      free: wanted.filter(
        name => !held.has(clusterResource(name)) && !own.includes(name),
      ),
      replicas: [...held].filter(name => name.startsWith(REPLICA)).length,
      now: performance.now(),
    });
    if (leave) this.leave(leave);
    for (const cluster of take) {
      const lease = await this.leases.acquire(clusterResource(cluster));
      if (lease) await this.takeOn(cluster, lease);
    }
  }

  private async renewLeases(): Promise<Set<string>> {
    const leases = [...this.running.values()].map(({ lease }) => lease);
    const renewed = await this.leases.renew(leases.concat(this.presence ?? []));
    if (!this.presence || !renewed.has(this.presence.resource)) {
      await this.leases.sweep(REPLICA);
      this.presence = await this.leases.acquire(REPLICA + randomUUID());
    }
    return renewed;
  }

  private canScan({ name, source, unscannableReason }: StoredCluster): boolean {
    const configured = this.options.settings.clusters.get(name);
    if (unscannableReason || configured?.exclude) return false;
    return source === 'kubernetes' || configured !== undefined;
  }

  private async takeOn(cluster: string, lease: Lease): Promise<void> {
    const { db, scheduler, settings } = this.options;
    const logger = this.options.logger.child({ cluster });
    const scanner = new ClusterScanner({
      ...this.options,
      cluster,
      logger,
      leased: { cluster, db, leases: this.leases, lease },
      neighbours: this.neighbours,
      removals: this.removals,
      getEntities: () => this.entities,
      onShared: () => this.wake(),
    });
    this.running.set(cluster, { lease, scanner });
    logger.info('Scanning the cluster');
    scanner.noteNeighbours();

    // The scheduler cannot forget a task, so one serves every scanner that a cluster gets here.
    if (this.scheduled.has(cluster)) return;
    this.scheduled.add(cluster);
    await scheduler.scheduleTask({
      ...settings.schedule,
      id: `evaluate:${cluster}`,
      // The snapshot is in this process; the lease keeps other replicas out.
      scope: 'local',
      fn: async () => this.running.get(cluster)?.scanner.tick(),
    });
  }

  private leave(cluster: string): void {
    const entry = this.running.get(cluster);
    if (!entry) return;
    this.running.delete(cluster);
    const left: Promise<void> = entry.scanner
      .stop()
      .then(() => this.leases.release(entry.lease))
      .catch(error =>
        this.options.logger.warn(
          `Could not hand over cluster ${cluster}: ${describeError(error)}`,
        ),
      )
      .finally(() => this.leaving.delete(left));
    this.leaving.add(left);
  }
}
