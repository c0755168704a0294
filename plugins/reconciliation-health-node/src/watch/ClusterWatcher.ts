import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import {
  GroupKind,
  helmRecords,
  kindKey,
  kindsNamedIn,
  operatorKinds,
  type ClusterObject,
  type KindCoverage,
  type Snapshot,
  watchedKinds,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { messageOf } from '../connection/failures';
import type { WantedKind } from '../read/ApiDiscovery';
import { maxParallelLists } from '../read/listCollection';
import { ObjectQuota } from '../read/ObjectQuota';
import type { ReadOptions } from '../read/ReadOptions';
import { Heartbeat } from './Heartbeat';
import { KindWatcher, type Scopes } from './KindWatcher';
import type { WatchContext } from './WatchContext';
import { defaultTiming, type WatchTiming } from './WatchTiming';

const noticeDelayMs = 20;
const namingTogether = ['Namespace', 'CustomResourceDefinition'];
/** These change what the cluster serves. */
const serving = ['CustomResourceDefinition', 'APIService'];

/** @public */
export interface ClusterWatcherOptions extends ReadOptions {
  /** Stays the caller's to close. */
  connection: ClusterConnection;
  /** Called soon after objects, coverage, `synced` or `error` change. */
  onChange(): void;
  logger?: Record<'debug' | 'info' | 'warn', (message: string) => void>;
  timing?: Partial<WatchTiming>;
}

/** @public */
export interface ClusterWatcherState {
  /** Every kind was listed or has a recorded reason. It stays true: a kind added later counts as not read until it is listed. */
  synced: boolean;
  /** Why the cluster cannot be reached now. The snapshot then stays as it was. */
  error?: string;
  /** What the snapshot's coverage calls read was current at this time. */
  observedAt?: Date;
}

/**
 * Keeps a slim copy of a cluster up to date. It can be started once.
 * @public
 */
export class ClusterWatcher {
  private readonly kinds = new Map<string, KindWatcher>();
  private readonly tasks = new Set<Promise<void>>();
  private readonly stopping = new AbortController();
  private readonly context: WatchContext;
  private readonly scopes: Scopes;
  private readonly heartbeat: Heartbeat;
  private started = false;
  private synced = false;
  private readonly named: GroupKind[] = [];
  private mayNameKinds = false;
  private hasNews = false;
  private lastStatus = '';
  private notice?: NodeJS.Timeout;
  private recoveredAt = 0;
  private brokenBefore = -Infinity;

  constructor(private readonly options: ClusterWatcherOptions) {
    const { connection, namespaces = [], extraKinds = [] } = options;
    const timing = { ...defaultTiming, ...options.timing };
    setMaxListeners(0, this.stopping.signal);
    this.scopes = { namespaces: distinct(namespaces), fallbackNamespaces: [] };
    this.heartbeat = new Heartbeat(connection, timing, () =>
      this.all().some(kind => kind.isInDoubt),
    );
    this.context = {
      connection,
      timing,
      inTurn: pLimit(maxParallelLists),
      quota: new ObjectQuota(options.maxObjects),
      clusterAnswers: () => !this.heartbeat.error,
      spawn: work => this.spawn(work),
      onChange: (arrived = []) => {
        this.noteArrivals([...arrived]);
        this.hasNews = true;
        this.noticeSoon();
      },
      onTurn: () => this.noticeSoon(),
      onLife: () => this.heartbeat.noteLife(),
      onHang: () => this.kinds.forEach(kind => kind.probe()),
      onFailure: reason => {
        options.logger?.debug(reason);
        if (!this.heartbeat.error) this.heartbeat.hurry();
      },
    };
    this.follow([
      ...watchedKinds,
      helmRecords,
      ...extraKinds,
      ...operatorKinds,
    ]);
  }

  start(): void {
    if (this.started) return;
    this.started = true;
    this.spawn(
      this.heartbeat.run(this.stopping.signal, before => this.onBeat(before)),
    );
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    clearTimeout(this.notice);
    this.kinds.forEach(kind => kind.stop());
    await Promise.all(this.tasks);
  }

  /** Tried, per kind, where a cluster-wide list is forbidden. */
  setFallbackNamespaces(names: string[]): void {
    this.scopes.fallbackNamespaces = distinct(names);
    this.kinds.forEach(kind => kind.adjustScopes());
    this.noticeSoon();
  }

  state(): ClusterWatcherState {
    const { error, answeredAt } = this.heartbeat;
    const settled = () => this.all().every(kind => kind.settled);
    if (!this.synced && !error && settled()) {
      this.followNamedKinds();
      this.synced = settled();
    }
    if (!this.synced || !answeredAt) return { synced: false, error };
    const times = this.all().map(kind => kind.currentUntil(this.brokenBefore));
    const observedAt = new Date(Math.min(answeredAt, ...times));
    return { synced: true, error, observedAt };
  }

  snapshot(): Snapshot {
    this.followNamedKinds();
    return { objects: [...this.objects()], coverage: this.coverage() };
  }

  /** What has changed since the last call, by key, and the coverage now. The first call gives every object. */
  takeChanges(): {
    objects: Map<string, ClusterObject | undefined>;
    coverage: KindCoverage[];
  } {
    this.followNamedKinds();
    const objects = new Map<string, ClusterObject | undefined>();
    for (const kind of this.all())
      for (const [key, object] of kind.takeChanges()) objects.set(key, object);
    return { objects, coverage: this.coverage() };
  }

  /** Has the server show now that it is there, for a caller that waits for `observedAt` to move on. */
  confirm(): void {
    this.heartbeat.hurry();
  }

  private all(): KindWatcher[] {
    return [...this.kinds.values()];
  }

  private *objects(): Generator<ClusterObject> {
    for (const kind of this.all()) yield* kind.objects();
  }

  private coverage(): KindCoverage[] {
    return this.all().map(kind => kind.coverage(this.brokenBefore));
  }

  private follow(kinds: readonly WantedKind[]): void {
    for (const kind of kinds) {
      if (this.kinds.has(kindKey(kind))) continue;
      const watcher = new KindWatcher(kind, this.context, this.scopes);
      this.kinds.set(kindKey(kind), watcher);
      // A fresh look, since the last one may be older than the kind.
      this.heartbeat.hurry();
    }
  }

  private noteArrivals(objects: readonly ClusterObject[]): void {
    const kind = objects[0]?.kind;
    // A Namespace and a definition name a kind only together.
    if (namingTogether.includes(kind)) this.mayNameKinds = true;
    else this.named.push(...kindsNamedIn(objects));
    if (this.synced && serving.includes(kind)) this.heartbeat.hurry();
  }

  private followNamedKinds(): void {
    if (this.mayNameKinds)
      this.named.push(
        ...kindsNamedIn(
          this.all()
            .filter(({ kind }) => namingTogether.includes(kind.kind))
            .flatMap(kind => [...kind.objects()]),
        ),
      );
    this.mayNameKinds = false;
    this.follow(this.named.splice(0));
  }

  private onBeat(before: { error?: string; answeredAt?: number }): void {
    const { error, discovery } = this.heartbeat;
    const { logger } = this.options;
    const { brokenAfterMs } = this.context.timing;
    const now = Date.now();
    this.noticeSoon();
    if (error || !discovery) {
      if (error !== before.error)
        logger?.warn(`The cluster cannot be read. ${error}`);
      return;
    }
    if (before.error) {
      logger?.info('The cluster answers again.');
      this.recoveredAt = now;
      this.kinds.forEach(kind => kind.reconnect(before.answeredAt ?? now));
    }
    // A kind is blamed for its broken watch only while the cluster as a whole is well.
    if (now - this.recoveredAt >= brokenAfterMs) {
      this.brokenBefore = now - brokenAfterMs;
    }
    if (this.synced) this.followNamedKinds();
    this.kinds.forEach(kind => this.spawn(kind.locate(discovery)));
  }

  private noticeSoon(): void {
    if (this.notice || !this.started || this.stopping.signal.aborted) return;
    this.notice = setTimeout(() => this.spawn(this.tell()), noticeDelayMs);
  }

  private async tell(): Promise<void> {
    this.notice = undefined;
    const { synced, error } = this.state();

    const status = JSON.stringify([synced, error, this.coverage()]);
    if (!this.hasNews && status === this.lastStatus) return;
    this.hasNews = false;
    this.lastStatus = status;
    this.options.onChange();
  }

  private spawn(work: Promise<void>): void {
    const task = work
      .catch(error => this.options.logger?.warn(messageOf(error)))
      .finally(() => this.tasks.delete(task));
    this.tasks.add(task);
  }
}

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)].filter(Boolean).sort();
}
