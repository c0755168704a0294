import { isDeepStrictEqual } from 'node:util';
import { type ClusterObject, refKey } from 'reconciliation-health-engine';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { statusOf } from '../connection/failures';
import { type Collection, describeFailure, slimItem } from '../read/Collection';
import { listCollection } from '../read/listCollection';
import { QuotaExceededError } from '../read/ObjectQuota';
import { type Fault, nextFault } from './Fault';
import { Pause } from './Pause';
import { watchCollection, type WatchEvent } from './watchCollection';
import type { WatchContext } from './WatchContext';

const firstBackoffMs = 250;
/** After a fault the next watch is short, since only its orderly end shows that the fault is over. */
const trialSeconds = 1;
const minWatchMs = 500;

/** Keeps a copy of one collection: it lists once, then watches from where it left off. */
export class CollectionMirror {
  objects = new Map<string, ClusterObject>();
  listed = false;
  fault?: Fault;

  private resourceVersion?: string;
  private heardAt = 0;
  private failures = 0;
  private watching?: AbortController;
  private readonly stopping = new AbortController();
  private readonly backoff = new Pause();

  constructor(
    readonly collection: Collection,
    private readonly context: WatchContext,
    private readonly options: { maxBackoffMs: number; onTurn(): void },
  ) {
    context.spawn(this.run());
  }

  get refused(): boolean {
    return this.fault?.refused ?? false;
  }

  /** After an outage, an open stream may be dead and a long back-off is pointless. */
  reconnect(outageBegan: number): void {
    if (this.listed) {
      this.fault ??= {
        reason: 'The watch is resuming.',
        currentUntil: outageBegan,
        noticedAt: Date.now(),
      };
    }
    this.failures = 0;
    this.watching?.abort();
    this.backoff.end();
  }

  stop(): void {
    this.stopping.abort();
    this.watching?.abort();
  }

  private async run(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const { resourceVersion } = this;
      try {
        await (resourceVersion === undefined
          ? this.list()
          : this.watch(resourceVersion));
      } catch (error) {
        if (signal.aborted) break;
        this.record(error, resourceVersion === undefined ? 'list' : 'watch');
        await this.backOff(error);
      }
    }
    this.context.quota.release(this.collection);
  }

  private async list(): Promise<void> {
    const { connection, inTurn, quota, onChange } = this.context;
    const { signal } = this.stopping;
    const listing = await inTurn(() =>
      listCollection(connection, this.collection, { quota, signal }),
    );
    this.objects = listing.objects;
    this.resourceVersion = listing.resourceVersion;
    this.listed = true;
    this.heardAt = Date.now();
    this.setFault(undefined);
    onChange();
  }

  private async watch(resourceVersion: string): Promise<void> {
    const { connection, timing } = this.context;
    const startedAt = Date.now();
    this.watching = new AbortController();
    const { signal } = this.watching;
    const events = watchCollection(connection, this.collection, {
      resourceVersion,
      seconds: this.fault
        ? trialSeconds
        : Math.round(timing.watchSeconds * (1 + Math.random() / 2)),
      patienceMs: timing.patienceMs,
      signal,
    });
    try {
      for await (const event of events) this.apply(event);
    } catch (error) {
      if (!signal.aborted) throw error;
    }
    if (signal.aborted) return;
    if (Date.now() - startedAt < minWatchMs) {
      throw new ClusterRequestError('The server ended the watch at once.');
    }
    this.heardAt = Date.now();
    this.failures = 0;
    this.setFault(undefined);
  }

  private apply({ type, object: item }: WatchEvent): void {
    const { name = '', namespace, resourceVersion } = item.metadata;
    this.resourceVersion = resourceVersion ?? this.resourceVersion;
    this.heardAt = Date.now();
    if (type === 'BOOKMARK') return;
    const object = type !== 'DELETED' && slimItem(item, this.collection);
    if (object) {
      const old = this.objects.get(object.key);
      this.objects.set(object.key, object);
      // Most writes, such as a node's heartbeat, touch nothing that is kept.
      if (isDeepStrictEqual({ ...old, resourceVersion }, object)) return;
    } else if (
      !this.objects.delete(refKey({ ...this.collection, namespace, name }))
    ) {
      return;
    }
    this.context.quota.hold(this.collection, this.objects.size);
    this.context.onChange(object || undefined);
  }

  private record(error: unknown, verb: 'list' | 'watch'): void {
    const status = statusOf(error);
    const versionUnusable =
      status === 410 ||
      status === 404 ||
      // The server is behind our version, as after a restore from a backup.
      (status === 504 && /too large resource version/i.test(String(error)));
    if (versionUnusable) this.resourceVersion = undefined;
    if (error instanceof QuotaExceededError) this.drop();
    const before = this.fault;
    const fault = nextFault(before, error, {
      reason: describeFailure(error, verb, this.collection),
      heardAt: this.listed ? this.heardAt : undefined,
      clusterAnswers: this.context.clusterAnswers(),
    });
    this.setFault(fault);
    if (fault.reason !== before?.reason) this.context.onFailure(fault.reason);
  }

  private drop(): void {
    this.objects = new Map();
    this.listed = false;
    this.resourceVersion = undefined;
  }

  private setFault(fault: Fault | undefined): void {
    this.fault = fault;
    if (!this.stopping.signal.aborted) this.options.onTurn();
  }

  private async backOff(error: unknown): Promise<void> {
    const { signal } = this.stopping;
    if (error instanceof ClusterRequestError && error.retryAfterMs) {
      await new Pause().wait(error.retryAfterMs, signal);
    }
    // Missing rights are seldom granted within a moment.
    const first = firstBackoffMs * (this.fault?.status === 403 ? 16 : 1);
    const ceiling = Math.min(
      first * 2 ** this.failures++,
      this.options.maxBackoffMs,
    );
    await this.backoff.wait((ceiling * (1 + Math.random())) / 2, signal);
  }
}
