import { isDeepStrictEqual } from 'node:util';
import {
  isRequiredIfListed,
  refKey,
  type ClusterObject,
} from 'reconciliation-health-engine';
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
const slowWatchFactor = 6;

/** Keeps a copy of one collection: it lists once, then watches from where it left off. */
export class CollectionMirror {
  objects = new Map<string, ClusterObject>();
  listed = false;
  fault?: Fault;

  private resourceVersion?: string;
  private heardAt = 0;
  private failures = 0;
  private isSlow = false;
  private isOnTrial = false;
  private watching?: AbortController;
  private readonly stopping = new AbortController();
  private readonly backoff = new Pause();

  constructor(
    readonly collection: Collection,
    private readonly context: WatchContext,
    private readonly options: {
      maxBackoffMs: number;
      onTurn(): void;
      onEvent(key: string): void;
    },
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

  /** Cuts a long watch short, and has it show that it is alive. */
  probe(): void {
    if (!this.isSlow || this.fault) return;
    this.isOnTrial = true;
    this.watching?.abort();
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
    // What has not changed stays the same object, so that nothing is evaluated again for it.
    for (const [key, object] of listing.objects) {
      const old = this.objects.get(key);
      if (old && isKeptAlike(old, object)) listing.objects.set(key, old);
    }
    this.objects = listing.objects;
    this.resourceVersion = listing.resourceVersion;
    this.listed = true;
    this.heardAt = Date.now();
    this.setFault(undefined);
    onChange(this.objects.values());
  }

  private async watch(resourceVersion: string): Promise<void> {
    const { connection, timing } = this.context;
    const startedAt = Date.now();
    this.watching = new AbortController();
    const { signal } = this.watching;
    this.isSlow = !this.isVital();
    const usual =
      timing.watchSeconds *
      (this.isSlow ? slowWatchFactor : 1) *
      (1 + Math.random() / 10);
    const events = watchCollection(connection, this.collection, {
      resourceVersion,
      seconds: this.fault || this.isOnTrial ? trialSeconds : Math.round(usual),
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
    this.noteLife();
    this.failures = 0;
    this.isOnTrial = false;
    if (this.fault) this.setFault(undefined);
  }

  /** Each renewal is a request, so only the kinds that could hide a failure are renewed often. */
  private isVital(): boolean {
    return (
      this.collection.kind === 'Pod' ||
      (this.objects.size > 0 && isRequiredIfListed(this.collection))
    );
  }

  private noteLife(): void {
    this.heardAt = Date.now();
    this.context.onLife();
  }

  private apply({ type, object: item }: WatchEvent): void {
    const { name = '', namespace, resourceVersion } = item.metadata;
    this.resourceVersion = resourceVersion ?? this.resourceVersion;
    this.noteLife();
    if (type === 'BOOKMARK') return;
    const object = type !== 'DELETED' && slimItem(item, this.collection);
    const key = object
      ? object.key
      : refKey({ ...this.collection, namespace, name });
    const old = this.objects.get(key);
    // Most writes, such as a node's heartbeat, touch nothing that is kept.
    if (object ? old && isKeptAlike(old, object) : !old) return;
    if (object) this.objects.set(key, object);
    else this.objects.delete(key);
    this.options.onEvent(key);
    this.context.quota.hold(this.collection, this.objects.size);

    this.context.onChange(object ? [object] : []);
    if (this.isSlow && this.isVital()) this.watching?.abort();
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
    if (fault.isHung && !before?.isHung) this.context.onHang();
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

/** If so, the old one takes the new version, which a later write tests for. */
function isKeptAlike(old: ClusterObject, object: ClusterObject): boolean {
  const { resourceVersion } = object;
  if (!isDeepStrictEqual({ ...old, resourceVersion }, object)) return false;
  old.resourceVersion = resourceVersion;
  return true;
}
