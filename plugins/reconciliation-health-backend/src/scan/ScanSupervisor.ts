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
import {
  clusterResource,
  ClusterStore,
  type StoredCluster,
} from '../database/ClusterStore';
import { EntityStore } from '../entities/EntityStore';
import {
  countReplicas,
  type Lease,
  LeaseStore,
  REPLICA,
} from '../database/LeaseStore';
import type { Meters } from '../metrics/Meters';
import { RemovalLog } from './RemovalLog';
import type { RuleRegistry } from './RuleRegistry';
import { CoalescedTask } from '../util/CoalescedTask';
import { describeError } from '../util/describeError';
import type { ChangeSignal } from '../clusters/ChangeSignal';
import { ClusterShare } from './ClusterShare';
import { createScanHost } from './createScanHost';
import { Neighbour } from './hubs/Neighbour';
import { Neighbours } from './hubs/Neighbours';
import { scanSettingsOf } from './live/ScanSettings';
import { ReservationKeeper } from './retained/ReservationKeeper';
import { RemovalsInCluster } from './scanner/KnownEntities';
import { Scanner } from './scanner/ScanHost';
import { ScanThreads } from './thread/ScanThreads';

const TICK_MS = 2000;

interface Running {
  lease: Lease;
  scanner: Scanner;
  reservations: ReservationKeeper;
  /** What the scanner has last been told. */
  told: {
    revision?: number;
    removals?: RemovalsInCluster;
    neighbours?: readonly Neighbour[];
  };
}

/** Runs a scanner for each cluster in this replica's share. Never waits for a cluster. */
export class ScanSupervisor {
  private readonly task = new CoalescedTask(() => this.tick());
  private readonly leases: LeaseStore;
  private readonly neighbours: Neighbours;
  private readonly removals: RemovalLog;
  private readonly running = new Map<string, Running>();
  private readonly scheduled = new Set<string>();
  private readonly leaving = new Set<Promise<void>>();
  private readonly threads: ScanThreads;
  private revision = 0;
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
    this.threads = new ScanThreads(options.logger);
  }

  /** Looks for new clusters and entities now, and regularly from then on. */
  wake(): void {
    this.task.runWithin(0);
  }

  async stop(): Promise<void> {
    await this.task.stop();
    for (const cluster of this.running.keys()) this.leave(cluster);
    await Promise.all(this.leaving);
    await this.threads.stop();
    // A lease that cannot be given back runs out by itself.
    if (this.presence) await this.leases.remove(this.presence).catch(() => {});
  }

  private async tick(): Promise<void> {
    try {
      this.revision = await new EntityStore(this.options.db).revision();
      await this.removals.refresh();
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

  /** A scanner that has lost its thread is taken on again, and then told everything. */
  private inform(cluster: string, running: Running): void {
    const { scanner, told } = running;
    const news = {
      revision: this.revision,
      removals: this.removals.in(cluster),
      neighbours: this.neighbours.list(),
    };
    running.told = news;
    void Promise.allSettled([
      told.revision !== news.revision && scanner.noteEntities(news.revision),
      told.removals !== news.removals && scanner.noteRemovals(news.removals),
      told.neighbours !== news.neighbours &&
        scanner.noteNeighbours(news.neighbours),
    ]);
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
    for (const [cluster, running] of this.running)
      this.inform(cluster, running);

    const held = await this.leases.listHeld();
    const own = [...this.running.keys()];
    const { take, leave } = this.share.next({
      wanted,
      own,
      free: wanted.filter(
        name => !held.has(clusterResource(name)) && !own.includes(name),
      ),
      replicas: countReplicas(held),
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

  private canScan(cluster: StoredCluster): boolean {
    const { name, source, unscannableReason, missingSince } = cluster;
    const configured = this.options.settings.clusters.get(name);
    if (unscannableReason || missingSince || configured?.exclude) return false;
    return source === 'kubernetes' || configured !== undefined;
  }

  private async takeOn(cluster: string, lease: Lease): Promise<void> {
    const {
      changes,
      db,
      kubernetes,
      meters,
      ruleRegistry,
      scheduler,
      settings,
    } = this.options;
    const logger = this.options.logger.child({ cluster });
    const reservations = new ReservationKeeper({
      ...this.options,
      cluster,
      logger,
    });
    const host = createScanHost({
      kubernetes,
      logger,
      leased: { cluster, db, leases: this.leases, lease },
      neighbours: this.neighbours,
      rules: ruleRegistry.rules,
      onRound: ({ millis, isNews, hasShared, lapsed }) => {
        if (millis !== undefined) meters.noteScan(cluster, millis);
        if (isNews) changes.publish();
        if (hasShared) this.wake();
        if (lapsed) reservations.note(lapsed);
      },
    });
    const scanner = this.threads.start(
      scanSettingsOf(cluster, settings, ruleRegistry),
      host,
      () => this.leave(cluster),
    );
    const running = { lease, scanner, reservations, told: {} };
    this.running.set(cluster, running);
    logger.info('Scanning the cluster');
    this.inform(cluster, running);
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
      .finally(() => entry.reservations.stop())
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
