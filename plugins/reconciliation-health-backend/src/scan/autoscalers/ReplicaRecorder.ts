import {
  ClusterObject,
  KindCoverage,
  kindKey,
  observeAutoscalers,
  ReplicaChange,
  TrackedMap,
} from 'reconciliation-health-engine';
import { Rows } from '../../database/rows/Rows';
import { removal } from '../../database/rows/statements';
import { ReplicaChangeRow } from '../../database/tables';
import { append } from '../../util/append';

const MAX_CHANGES = 200;
const RETENTION_MS = 7 * 24 * 3_600_000;
const AUTOSCALER = { group: 'autoscaling', kind: 'HorizontalPodAutoscaler' };

interface StoredChange {
  sequence: number;
  autoscaler: string;
  uid: string;
  change: ReplicaChange;
}

function isAboutAutoscaler({ kind, spec }: ClusterObject): boolean {
  return (
    kind === 'Event' &&
    (spec as { about?: { kind?: string } }).about?.kind === AUTOSCALER.kind
  );
}

/** Keeps the replica history of a cluster's autoscalers: noted in memory at once, and saved with the next scan. */
export class ReplicaRecorder {
  /** As of the last `publish`. */
  readonly history = new TrackedMap<string, readonly ReplicaChange[]>(
    Object.is,
  );
  private readonly changes = new Map<string, StoredChange[]>();
  private readonly present = new Set<string>();
  private readonly events = new Map<string, ClusterObject>();
  private readonly added = new Set<StoredChange>();
  private readonly removed = new Set<StoredChange>();
  private readonly unpublished = new Set<string>();
  private sequence?: number;
  private read: KindCoverage['namespaces'] = [];

  constructor(private readonly rows: Rows, private readonly cluster: string) {}

  /** Comes before anything is noted. */
  async load(): Promise<void> {
    if (this.sequence !== undefined) return;
    const stored = await this.rows.all<ReplicaChangeRow>(
      { table: 'replica_changes', where: { cluster: this.cluster } },
      'sequence',
    );
    for (const { sequence, autoscaler, uid, change } of stored)
      this.append({
        sequence: Number(sequence),
        autoscaler,
        uid,
        change: JSON.parse(change),
      });
    this.sequence = Number(stored.at(-1)?.sequence ?? 0);
  }

  /** A count can change and change back between two evaluations, so this sees every change. */
  note(
    {
      objects,
      coverage,
    }: {
      objects: ReadonlyMap<string, ClusterObject | undefined>;
      coverage: readonly KindCoverage[];
    },
    now: number,
  ): void {
    this.read =
      coverage.find(kind => kindKey(kind) === kindKey(AUTOSCALER))
        ?.namespaces ?? [];
    const autoscalers = new Map<string, ClusterObject>();
    const last = new Map<string, ReplicaChange>();
    for (const [key, object] of objects) {
      if (!object) {
        this.events.delete(key);
        if (this.present.delete(key)) this.trim(key, now);
      } else if (isAboutAutoscaler(object)) {
        this.events.set(key, object);
      } else if (kindKey(object) === kindKey(AUTOSCALER)) {
        this.present.add(key);
        autoscalers.set(key, object);
        const entry = this.changes.get(key)?.at(-1);
        if (entry?.uid === (object.uid ?? '')) last.set(key, entry.change);
        else this.dropOldest(key, Infinity);
      }
    }
    if (autoscalers.size === 0) return;
    for (const [autoscaler, change] of observeAutoscalers(
      [...autoscalers.values(), ...this.events.values()],
      last,
      new Date(now),
    )) {
      this.sequence = (this.sequence ?? 0) + 1;
      const entry = {
        sequence: this.sequence,
        autoscaler,
        uid: autoscalers.get(autoscaler)?.uid ?? '',
        change,
      };
      this.append(entry);
      this.added.add(entry);
      this.trim(autoscaler, now);
    }
  }

  /** With `tidy`, it first drops what has expired, and the history of what is known to have gone. */
  publish(now: number, tidy: boolean): void {
    for (const key of tidy ? this.changes.keys() : []) this.trim(key, now);
    for (const key of this.unpublished)
      this.history.put(
        key,
        this.changes.get(key)?.map(({ change }) => change),
      );
    this.unpublished.clear();
  }

  /** Returns whether there was anything to save. What could not be saved is tried again the next time. */
  async save(): Promise<boolean> {
    const { cluster } = this;
    const [added, removed] = [[...this.added], [...this.removed]];
    const table = 'replica_changes';
    await this.rows.write([
      {
        table,
        key: ['cluster', 'sequence'],
        rows: added.map(entry => ({
          ...entry,
          cluster,
          change: JSON.stringify(entry.change),
        })),
      },
      removal(
        table,
        { cluster },
        'sequence',
        removed.map(({ sequence }) => sequence),
      ),
    ]);
    added.forEach(entry => this.added.delete(entry));
    removed.forEach(entry => this.removed.delete(entry));
    return added.length + removed.length > 0;
  }

  private append(entry: StoredChange): void {
    append(this.changes, entry.autoscaler, entry);
    this.unpublished.add(entry.autoscaler);
  }

  /** While the autoscaler may exist, its newest entry stays: the next change is measured against it. */
  private trim(key: string, now: number): void {
    const entries = this.changes.get(key) ?? [];
    const firstFresh = entries.findIndex(
      ({ change }) => now - Date.parse(change.at) <= RETENTION_MS,
    );
    const expired = firstFresh < 0 ? entries.length : firstFresh;
    const wasLookedFor =
      this.read === 'all' || this.read.includes(key.split('/')[2]);
    if (!this.present.has(key) && (wasLookedFor || firstFresh < 0))
      this.dropOldest(key, Infinity);
    else
      this.dropOldest(
        key,
        Math.min(
          Math.max(expired, entries.length - MAX_CHANGES),
          entries.length - 1,
        ),
      );
  }

  private dropOldest(key: string, count: number): void {
    const entries = this.changes.get(key);
    if (!entries || count <= 0) return;
    for (const entry of entries.splice(0, count)) {
      this.added.delete(entry);
      this.removed.add(entry);
    }
    if (entries.length === 0) this.changes.delete(key);
    this.unpublished.add(key);
  }
}
