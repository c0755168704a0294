import type {
  AuditorService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import {
  type Evaluation,
  formatRef,
  type Observations,
  observeGitOps,
  observeLostParents,
  recoveryOf,
} from 'reconciliation-health-engine';
import type { ActionClusters } from '../clusters/ActionClusters';
import type { ChangeSignal } from '../clusters/ChangeSignal';
import { isStale } from '../clusters/isStale';
import type { KubernetesPlugin } from '../clusters/KubernetesPlugin';
import { freezesOn } from '../config/Environment';
import type { Settings } from '../config/Settings';
import type { LeasedCluster } from '../database/LeasedCluster';
import type { ScanResult, StoredScan } from '../database/ScanResult';
import type { DepartedEntities } from '../entities/ClaimedIdStore';
import { toSelection } from '../entities/EntityQuery';
import type { StoredEntity } from '../entities/EntityStore';
import type { Meters } from '../metrics/Meters';
import { CoalescedTask } from '../util/CoalescedTask';
import { createPacer } from '../util/createPacer';
import { describeError } from '../util/describeError';
import { RemovalLog, RemovalsInCluster } from './RemovalLog';
import { ReplicaRecorder } from './autoscalers/ReplicaRecorder';
import { ReplicaStore } from './autoscalers/ReplicaStore';
import { ClusterFeed } from './ClusterFeed';
import { ClusterLinks } from './hubs/ClusterLinks';
import type { Neighbours } from './hubs/Neighbours';
import { followIncidents } from './incidents/followIncidents';
import { upgraded } from './incidents/upgraded';
import { LogAlerts } from './logs/LogAlerts';
import { LogStore } from './logs/LogStore';
import { ReservationKeeper } from './retained/ReservationKeeper';
import type { RuleRegistry } from './RuleRegistry';
import { RuntimeRecorder } from './runtime/RuntimeRecorder';
import { scanSnapshot } from './scanSnapshot';
import { ScanStore } from './ScanStore';

/** Long enough to take in the burst of events that one change causes. */
const DEBOUNCE_MS = 250;
const RETRY_MS = 5000;
const MIN_SETTLE_WAIT_MS = 2000;
/** Looking for replica changes between evaluations takes at most one part in this many of the time. */
const REST_FACTOR = 50;

export interface KnownEntities {
  revision: number;
  items: readonly StoredEntity[];
  departed: DepartedEntities;
}

/** Evaluates one cluster and stores the result, for as long as this replica holds its lease. */
export class ClusterScanner {
  private readonly task = new CoalescedTask(() => this.scan());
  private readonly stopping = new AbortController();
  private readonly feed: ClusterFeed;
  private readonly store: ScanStore;
  private readonly links: ClusterLinks;
  private readonly replicas: ReplicaRecorder;
  private readonly logs: LogAlerts;
  private readonly runtime: RuntimeRecorder;
  private readonly reservations: ReservationKeeper;
  private readonly loggedRules = new Set<string>();
  private restUntil = 0;
  private isFullScanDue = true;
  private hasScanned = false;
  private linksSignature?: string;
  private lostParents: Observations['lostParents'];
  private gitOps: Observations['gitOps'];

  constructor(
    private readonly options: {
      actionClusters: ActionClusters;
      auditor: AuditorService;
      cluster: string;
      changes: ChangeSignal;
      kubernetes: KubernetesPlugin;
      leased: LeasedCluster;
      logger: LoggerService;
      meters: Meters;
      neighbours: Neighbours;
      removals: RemovalLog;
      ruleRegistry: RuleRegistry;
      settings: Settings;
      getEntities(): KnownEntities;
      onShared(): void;
    },
  ) {
    const { leased, logger } = options;
    this.store = new ScanStore(leased);
    this.links = new ClusterLinks(options);
    this.replicas = new ReplicaRecorder(new ReplicaStore(leased));
    this.runtime = new RuntimeRecorder(leased, options);
    this.reservations = new ReservationKeeper(options);
    this.logs = new LogAlerts({
      logger,
      signal: this.stopping.signal,
      store: new LogStore(leased),
      onChange: () => this.task.runWithin(0),
    });
    this.feed = new ClusterFeed({
      ...options,
      onChange: () => {
        this.task.runWithin(this.hasScanned ? DEBOUNCE_MS : 0);
        this.noteReplicas();
      },
    });
  }

  /** An evaluation on the schedule. Only these allow logs to be read again. */
  tick(): Promise<void> {
    this.logs.tick();
    return this.evaluateWhole();
  }

  /** Makes every report anew, also those of which no object has changed. */
  evaluateWhole(): Promise<void> {
    this.isFullScanDue = true;
    return this.evaluate();
  }

  /** Never rejects. */
  evaluate(): Promise<void> {
    return this.task.run();
  }

  /** Evaluates if a hub or a spoke has changed in a way that matters here. */
  noteNeighbours(): void {
    const signature = this.links.signature();
    if (signature === this.linksSignature) return;
    this.linksSignature = signature;
    this.task.runWithin(0);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.task.stop();
    await this.logs.stopped();
    await this.reservations.stop();
    await this.feed.close();
    await this.replicas
      .save()
      .catch(error =>
        this.options.logger.warn(
          `Could not store the last replica changes: ${describeError(error)}`,
        ),
      );
  }

  /** A count can change and change back between two evaluations. */
  private noteReplicas(): void {
    const start = performance.now();
    if (!this.replicas.hasAutoscalers || start < this.restUntil) return;
    const snapshot = this.feed.peek();
    if (snapshot) this.replicas.note(snapshot, Date.now());
    this.restUntil = start + (performance.now() - start) * REST_FACTOR;
  }

  private async scan(): Promise<void> {
    const { changes, cluster, logger, meters, settings } = this.options;
    try {
      const start = performance.now();
      const previous = await this.store.read();
      const next = await this.scanOrExplain(previous);
      if (!next || this.stopping.signal.aborted) return;

      const now = Date.now();
      const scaled = await this.replicas.save();
      const changed = await this.store.write(next, now);
      if (await this.links.save()) this.options.onShared();
      if (!next.status.error)
        meters.noteScan(cluster, performance.now() - start);
      const [wasStale, stale] = [previous, next].map(({ status }) =>
        isStale(status, now, settings.staleAfterMs),
      );
      if (scaled || changed || wasStale !== stale) changes.publish();
      if (next.status.error && next.status.error !== previous.status.error) {
        logger.warn(`Cannot scan the cluster: ${next.status.error}`);
      }
    } catch (error) {
      logger.warn(`Could not store the scan: ${describeError(error)}`);
      this.task.runWithin(RETRY_MS);
    }
  }

  /** A cluster that cannot be scanned keeps its last result, with the reason. */
  private async scanOrExplain(
    previous: StoredScan,
  ): Promise<StoredScan | undefined> {
    try {
      return await this.scanCurrent(previous);
    } catch (error) {
      const status = { ...previous.status, error: describeError(error) };
      return { ...previous, status };
    }
  }

  private async scanCurrent(
    previous: StoredScan,
  ): Promise<StoredScan | undefined> {
    const { cluster, ruleRegistry, settings, getEntities } = this.options;
    const { revision, items, departed } = getEntities();
    const named = items.filter(
      ({ query }) => query.clusters?.includes(cluster) ?? true,
    );
    await this.replicas.load();
    const logs = await this.logs.observations();
    const observation = await this.feed.observe(namespacesOf(named), previous);
    if (!observation) {
      this.task.runWithin(RETRY_MS);
      return undefined;
    }

    const now = Date.now();
    const isQuick = !this.isFullScanDue;
    this.isFullScanDue = false;
    this.hasScanned = true;
    this.replicas.note(observation.snapshot, now);
    const { snapshot, otherRoots, divide } = await this.links.join(
      observation.snapshot,
      previous,
    );
    const timeout = AbortSignal.timeout(settings.timeoutMs);
    const { evaluation, claimantsOf, sufferings, described, ...result } =
      await scanSnapshot({
        snapshot,
        divide,
        entities: items,
        previous,
        now,
        isQuick,
        environments: settings.environments,
        knowledge: {
          conventions: settings.conventions,
          gitOpsNamespaces: settings.gitOpsNamespaces,
          selectableKinds: settings.kinds,
          rules: ruleRegistry.rules,
          observations: {
            replicaHistory: this.replicas.history(),
            logs,
            departedEntities: departed,
            removals: withSelections(this.options.removals.in(cluster), items),
            lostParents: this.lostParents,
            otherRoots,
            gitOps: this.gitOps,
            revisions: await this.runtime.revisions(),
            freezes: freezesOn(settings.environments, 'decommission'),
          },
        },
        pace: createPacer(AbortSignal.any([this.stopping.signal, timeout])),
      }).catch(error => {
        throw timeout.aborted
          ? new Error(
              'The evaluation took longer than reconciliationHealth.schedule.timeout.',
            )
          : error;
      });
    this.lostParents = observeLostParents(evaluation.context);
    this.gitOps = observeGitOps(evaluation.context);
    this.logRuleErrors(evaluation);
    this.reservations.note(evaluation.context);
    this.logs.searchIfDue(observation.connection, evaluation.context.graph);
    const status = {
      observedAt: observation.observedAt,
      notChecked: evaluation.notChecked,
      entitiesRevision: revision,
    };
    const { db } = this.options.leased;
    const followed = await followIncidents(
      { ...result, sufferings },
      {
        cluster,
        db,
        now,
        observedAt: observation.observedAt,
        previous: await upgraded(this.options.leased, previous, {
          evaluation,
          claimantsOf,
          reports: result.reports,
        }),
        entities: items,
        settings,
        recoveryOf: (suffering, since) =>
          recoveryOf(evaluation, suffering, since),
        pace: createPacer(this.stopping.signal),
      },
    );
    const isNews = await this.runtime.record(evaluation, {
      described,
      present: result.reports,
      pace: createPacer(this.stopping.signal),
    });
    if (isNews) this.options.changes.publish();
    if (evaluation.changesAt)
      this.task.runWithin(
        Math.max(evaluation.changesAt - now, MIN_SETTLE_WAIT_MS),
      );
    this.scanWhenSettled(followed.sufferers, status.observedAt);
    return { status, ...result, ...followed };
  }

  /** Time alone resolves an incident, and the schedule may be slower than the settle time. */
  private scanWhenSettled(
    sufferers: ScanResult['sufferers'],
    observedAt: number,
  ): void {
    for (const { recovery } of sufferers.values())
      if (recovery && recovery.resolvesAt > observedAt)
        this.task.runWithin(
          Math.max(recovery.resolvesAt - observedAt, MIN_SETTLE_WAIT_MS),
        );
  }

  /** Once for each rule; the entities concerned show its current error. */
  private logRuleErrors({ ruleErrors }: Evaluation): void {
    for (const { rule, ref, message } of ruleErrors) {
      if (this.loggedRules.has(rule)) continue;
      this.loggedRules.add(rule);
      this.options.logger.warn(
        `Rule ${rule} failed on ${formatRef(ref)}: ${describeError(message)}`,
      );
    }
  }
}

function namespacesOf(entities: readonly StoredEntity[]): string[] {
  const names = entities.flatMap(({ query }) =>
    [query.namespaces ?? [], query.argoNamespace ?? []].flat(),
  );
  return [...new Set(names)].sort();
}

function withSelections(
  removals: RemovalsInCluster,
  entities: readonly StoredEntity[],
): Observations['removals'] {
  const selections = new Map(
    entities
      .filter(({ entityRef }) => removals.has(entityRef))
      .map(({ entityRef, query }) => [entityRef, toSelection(query)]),
  );
  return new Map(
    [...removals].map(([entityRef, own]) => [
      entityRef,
      { removals: own, selection: selections.get(entityRef) },
    ]),
  );
}
