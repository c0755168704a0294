import {
  formatRef,
  LiveBasis,
  LogObservation,
  Remembered,
  RuleError,
  TrackedMap,
} from 'reconciliation-health-engine';
import { isStale } from '../../clusters/isStale';
import { freezesOn } from '../../config/Environment';
import { Rows } from '../../database/rows/Rows';
import { CoalescedTask } from '../../util/CoalescedTask';
import { createPacer, Pacer } from '../../util/createPacer';
import { describeError } from '../../util/describeError';
import { ReplicaRecorder } from '../autoscalers/ReplicaRecorder';
import { ClusterLinks } from '../hubs/ClusterLinks';
import { Neighbour } from '../hubs/Neighbour';
import { FLAP_MEMORY_MS } from '../incidents/settlingOf';
import { LiveScan } from '../live/LiveScan';
import { ScanSettings } from '../live/ScanSettings';
import { LogAlerts } from '../logs/LogAlerts';
import { LogStore } from '../logs/LogStore';
import { RuntimeRecorder } from '../runtime/RuntimeRecorder';
import { noChanges } from '../store/ScanChanges';
import { ScanStore } from '../store/ScanStore';
import { ClusterFeed, Observation } from './ClusterFeed';
import { KnownEntities, RemovalsInCluster } from './KnownEntities';
import { ScanHost, ScanLogger, Scanner } from './ScanHost';

/** Long enough to take in the burst of events that one change causes. */
const DEBOUNCE_MS = 150;
const RETRY_MS = 5000;
/** Deadlines that lie close together share a round. */
const MIN_DEADLINE_WAIT_MS = 1000;
const MAX_DEADLINE_WAIT_MS = 3_600_000;

/** What is in the database, as far as this scanner knows. */
interface Ledger {
  stored: ScanStore;
  runtime: RuntimeRecorder;
  revisions: Remembered['revisions'];
}

/** Follows one cluster and stores the result, for as long as this replica holds its lease. It needs nothing of Backstage but its host. */
export class ClusterScanner implements Scanner {
  private readonly task = new CoalescedTask(() => this.scan());
  private readonly stopping = new AbortController();
  private readonly logger: ScanLogger;
  private readonly rows: Rows;
  private readonly feed: ClusterFeed;
  private readonly entities: KnownEntities;
  private readonly links: ClusterLinks;
  private readonly replicas: ReplicaRecorder;
  private readonly logs: LogAlerts;
  private readonly logged = new TrackedMap<string, LogObservation>();
  private readonly loggedRules = new Set<string>();
  private ledger?: Ledger;
  private live?: { scan: LiveScan; basis: string; now: number };
  private remembered: Remembered = {};
  private isTickDue = true;

  constructor(
    private readonly settings: ScanSettings,
    private readonly host: ScanHost,
  ) {
    const { cluster, staleAfterMs } = settings;
    // A host that has gone can no longer be told anything.
    const logAt = (level: keyof ScanLogger) => (message: string) =>
      void host.log(level, message).catch(() => {});
    const logger = (this.logger = {
      debug: logAt('debug'),
      info: logAt('info'),
      warn: logAt('warn'),
    });
    const rows = (this.rows = new Rows(host));
    this.entities = new KnownEntities(host, cluster);
    this.links = new ClusterLinks({ cluster, host, rows, staleAfterMs });
    this.replicas = new ReplicaRecorder(rows, cluster);
    this.logs = new LogAlerts({
      logger,
      signal: this.stopping.signal,
      store: new LogStore(rows, cluster),
      onChange: () => this.task.runWithin(0),
    });
    this.feed = new ClusterFeed({
      host,
      logger,
      settings,
      onObjects: changes => this.replicas.note(changes, Date.now()),
      onChange: () => this.task.runWithin(this.live ? DEBOUNCE_MS : 0),
    });
  }

  /** Only these allow logs to be read again. */
  tick(): Promise<void> {
    this.logs.tick();
    this.isTickDue = true;
    return this.task.run();
  }

  async noteEntities(revision: number): Promise<void> {
    this.entities.noteRevision(revision);
    this.task.runWithin(0);
  }

  async noteRemovals(removals: RemovalsInCluster): Promise<void> {
    this.entities.noteRemovals(removals);
    // An incident may have been waiting for that operation.
    this.isTickDue = true;
    this.task.runWithin(0);
  }

  async noteNeighbours(neighbours: readonly Neighbour[]): Promise<void> {
    if (this.links.noteNeighbours(neighbours)) this.task.runWithin(0);
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await this.task.stop();
    await this.logs.stopped();
    await this.feed.close();
    await this.replicas
      .save()
      .catch(error =>
        this.logger.warn(
          `Could not store the last replica changes: ${describeError(error)}`,
        ),
      );
  }

  private async scan(): Promise<void> {
    const { staleAfterMs } = this.settings;
    try {
      const start = performance.now();
      const ledger = (this.ledger ??= await this.load());
      const { status: before } = ledger.stored;
      const changes = await this.nextChanges(ledger).catch(error => ({
        ...noChanges,
        status: { ...before, error: describeError(error) },
      }));
      if (!changes || this.stopping.signal.aborted) return;
      const { status } = changes;
      const now = Date.now();
      const hasScaled = await this.replicas.save();
      const hasChanged = await ledger.stored.write(changes, now);
      const hasShared = !status.error && (await this.links.save());
      await this.host.noteRound({
        millis: status.error ? undefined : performance.now() - start,
        isNews:
          hasScaled ||
          hasChanged ||
          isStale(before, now, staleAfterMs) !==
            isStale(status, now, staleAfterMs),
        hasShared,
        lapsed: 'lapsed' in changes ? changes.lapsed : undefined,
      });
      if (status.error && status.error !== before.error)
        this.logger.warn(`Cannot scan the cluster: ${status.error}`);
    } catch (error) {
      // After a failed commit, nobody knows what the database holds.
      this.startOver();
      this.logger.warn(`Could not store the scan: ${describeError(error)}`);
      this.task.runWithin(RETRY_MS);
    }
  }

  private async load(): Promise<Ledger> {
    const { rows, host, settings } = this;
    await this.replicas.load();
    const stored = await ScanStore.load(
      rows,
      settings.cluster,
      await host.readSufferers(Date.now() - FLAP_MEMORY_MS),
    );
    return { stored, ...(await RuntimeRecorder.load(rows, settings)) };
  }

  private startOver(): void {
    this.endEvaluation();
    this.ledger = undefined;
  }

  private endEvaluation(): void {
    this.live?.scan.evaluation.stages.clear();
    this.live = undefined;
  }

  /** Undefined while the cluster is being read. One that cannot be scanned keeps its last result, so this throws why. */
  private async nextChanges(ledger: Ledger) {
    await this.entities.refresh();
    this.logged.replace(await this.logs.observations());
    await this.links.refresh();
    await this.feed.follow(this.entities.namespaces, ledger.stored);
    const observation = this.feed.observe();
    if (!observation) {
      this.task.runWithin(RETRY_MS);
      return undefined;
    }
    const timeout = AbortSignal.timeout(this.settings.timeoutMs);
    try {
      return await this.evaluate(
        ledger,
        observation,
        createPacer(this.stopping.signal, timeout),
      );
    } catch (error) {
      // The changes that this round has taken would be lost on the next.
      this.startOver();
      throw timeout.aborted
        ? new Error(
            'The evaluation took longer than reconciliationHealth.schedule.timeout.',
          )
        : error;
    }
  }

  private async evaluate(
    ledger: Ledger,
    observation: Observation,
    pace: Pacer,
  ) {
    const { entities, links, settings } = this;
    const { changes: shared, ...clusters } = links.take();
    const now = Date.now();
    const { conventions, gitOpsNamespaces, kinds: selectableKinds } = settings;
    const basis = {
      ...clusters,
      coverage: observation.coverage,
      conventions,
      gitOpsNamespaces,
      selectableKinds,
    };
    const basisText = JSON.stringify([clusters, basis.coverage]);
    if (this.live?.basis !== basisText || now < this.live.now)
      this.endEvaluation();
    const isFirst = !this.live;
    const scan = this.live?.scan ?? this.begin(ledger, basis);
    this.live = { scan, basis: basisText, now };

    const isTick = this.isTickDue || isFirst;
    this.isTickDue = false;
    this.replicas.publish(now, isTick);
    if (isTick) ledger.stored.forgetEnded(now);
    const changedEntities = entities.takeChanges();
    const changes = await scan.run({
      objects: isFirst
        ? [{ objects: observation.all() }, ...links.sharedObjects()]
        : [{ objects: observation.objects }, ...shared],
      entities: isFirst ? entities.all() : changedEntities,
      entitiesRevision: entities.revision,
      observedAt: observation.observedAt,
      now,
      isTick,
      pace,
    });
    this.remembered = scan.evaluation.remembered;
    ledger.revisions = this.remembered.revisions;
    this.logs.searchIfDue(observation.connection, scan.evaluation.graph);
    this.logRuleErrors(changes.ruleErrors);
    if (changes.awaitsCluster) this.feed.confirm();
    const waitMs = changes.awaitsCluster ? 0 : scan.dueAt - Date.now();
    this.task.runWithin(
      Math.min(Math.max(waitMs, MIN_DEADLINE_WAIT_MS), MAX_DEADLINE_WAIT_MS),
    );
    return changes;
  }

  private begin(
    { stored, runtime, revisions }: Ledger,
    basis: LiveBasis,
  ): LiveScan {
    const { entities, links, rows, host, settings } = this;
    return new LiveScan({
      basis,
      settings,
      stored,
      runtime,
      links,
      rows,
      host,
      remembered: { ...this.remembered, revisions },
      warn: this.logger.warn,
      observations: {
        replicaHistory: this.replicas.history,
        logs: this.logged,
        departedEntities: entities.departed,
        removals: entities.removals,
        otherRoots: links.otherRoots,
        freezes: freezesOn(settings.environments, 'decommission'),
      },
    });
  }

  /** Once for each rule; the entities concerned show its current error. */
  private logRuleErrors(errors: readonly RuleError[]): void {
    for (const { rule, ref, message } of errors) {
      if (this.loggedRules.has(rule)) continue;
      this.loggedRules.add(rule);
      this.logger.warn(
        `Rule ${rule} failed on ${formatRef(ref)}: ${describeError(message)}`,
      );
    }
  }
}
