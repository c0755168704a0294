import {
  kindKey,
  observeAutoscalers,
  type ReplicaChange,
  type ReplicaHistory,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { ReplicaStore, StoredChange } from './ReplicaStore';

const MAX_CHANGES = 200;
const RETENTION_MS = 7 * 24 * 3_600_000;
const AUTOSCALER = { group: 'autoscaling', kind: 'HorizontalPodAutoscaler' };

/** Keeps the replica history of a cluster's autoscalers: noted in memory at once, and saved with the next scan. */
export class ReplicaRecorder {
  private changes?: Map<string, StoredChange[]>;
  private sequence = 0;
  private readonly added = new Set<StoredChange>();
  private readonly removed = new Set<StoredChange>();

  constructor(private readonly store: ReplicaStore) {}

  get hasAutoscalers(): boolean {
    return Boolean(this.changes?.size);
  }

  async load(): Promise<void> {
    if (this.changes) return;
    const stored = await this.store.read();
    this.changes = new Map();
    for (const entry of stored) this.append(entry);
    this.sequence = stored.at(-1)?.sequence ?? 0;
  }

  /** Does nothing before `load`. */
  note(snapshot: Snapshot, now: number): void {
    if (!this.changes) return;
    const uids = new Map(
      snapshot.objects
        .filter(
          ({ group, kind }) =>
            kind === AUTOSCALER.kind && group === AUTOSCALER.group,
        )
        .map(({ key, uid = '' }) => [key, uid]),
    );
    const read =
      snapshot.coverage.find(kind => kindKey(kind) === kindKey(AUTOSCALER))
        ?.namespaces ?? [];

    const last = new Map<string, ReplicaChange>();
    for (const [key, entries] of this.changes) {
      const { uid, change } = entries[entries.length - 1];
      const [, , namespace] = key.split('/');
      const isGone = uids.has(key)
        ? uids.get(key) !== uid
        : read === 'all' || read.includes(namespace) || isExpired(change, now);
      if (isGone) {
        entries.forEach(entry => this.drop(entry));
        this.changes.delete(key);
      } else {
        last.set(key, change);
      }
    }

    const observed = observeAutoscalers(snapshot.objects, last, new Date(now));
    for (const [autoscaler, change] of observed) {
      const uid = uids.get(autoscaler) ?? '';
      const entry = { sequence: ++this.sequence, autoscaler, uid, change };
      this.append(entry);
      this.added.add(entry);
    }
    this.changes.forEach(entries => this.trim(entries, now));
  }

  /** A copy, which later notes leave alone. */
  history(): ReplicaHistory {
    return new Map(
      [...(this.changes ?? [])].map(([key, entries]) => [
        key,
        entries.map(({ change }) => change),
      ]),
    );
  }

  /** Returns whether there was anything to save. What could not be saved is tried again the next time. */
  async save(): Promise<boolean> {
    const [added, removed] = [[...this.added], [...this.removed]];
    if (added.length + removed.length === 0) return false;
    await this.store.write(added, removed);
    added.forEach(entry => this.added.delete(entry));
    removed.forEach(entry => this.removed.delete(entry));
    return true;
  }

  private append(entry: StoredChange): void {
    const entries = this.changes?.get(entry.autoscaler) ?? [];
    entries.push(entry);
    this.changes?.set(entry.autoscaler, entries);
  }

  /** The newest entry always stays: the next change is measured against it. */
  private trim(entries: StoredChange[], now: number): void {
    while (
      entries.length > MAX_CHANGES ||
      (entries.length > 1 && isExpired(entries[0].change, now))
    ) {
      this.drop(entries[0]);
      entries.shift();
    }
  }

  private drop(entry: StoredChange): void {
    this.added.delete(entry);
    this.removed.add(entry);
  }
}

function isExpired({ at }: ReplicaChange, now: number): boolean {
  return now - Date.parse(at) > RETENTION_MS;
}
