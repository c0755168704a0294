import { Run } from './Run';

class KeyRun<K> extends Run {
  constructor(private readonly stage: Stage<K>, readonly key: K) {
    super();
  }

  protected onExpiry(): void {
    this.stage.mark(this.key);
  }
}

/**
 * One step of an evaluation, done once for each key. It knows which keys are to be done again.
 * @public
 */
export class Stage<K> {
  private readonly runs = new Map<K, KeyRun<K>>();
  private readonly timed = new Set<KeyRun<K>>();
  private dirty = new Set<K>();
  private postponed = new Set<K>();
  private earliest = Infinity;

  /** No later than the first time at which the clock alone changes a result. */
  get dueAt(): number {
    return this.earliest;
  }

  get hasWork(): boolean {
    return this.dirty.size > 0;
  }

  mark(key: K): void {
    this.dirty.add(key);
  }

  /** For a result that feeds itself. */
  markForNextRound(key: K): void {
    this.postponed.add(key);
  }

  /** The keys that are to be done. */
  take(): K[] {
    const keys = [...this.dirty];
    this.dirty = new Set();
    return keys;
  }

  /** Does the work for a key, and notes what it reads in place of what it read before. */
  run<T>(key: K, work: () => T): T {
    this.forget(key);
    return this.resume(key, work);
  }

  /** Adds to what the key's last work has read. */
  resume<T>(key: K, work: () => T): T {
    const run = this.runs.get(key) ?? new KeyRun(this, key);
    try {
      return run.track(work);
    } finally {
      if (run.isFleeting) this.postponed.add(key);
      if (run.dueAt < Infinity) this.timed.add(run);
      if (run.hasInputs || run.dueAt < Infinity) this.runs.set(key, run);
      this.earliest = Math.min(this.earliest, run.dueAt);
    }
  }

  forget(key: K): void {
    this.dirty.delete(key);
    this.postponed.delete(key);
    const run = this.runs.get(key);
    if (!run) return;
    run.isStale = true;
    this.runs.delete(key);
    this.timed.delete(run);
  }

  /** Begins a round. */
  advance(now: number): void {
    for (const key of this.postponed) this.dirty.add(key);
    this.postponed = new Set();
    if (now < this.earliest) return;
    this.earliest = Infinity;
    for (const run of this.timed) {
      if (run.dueAt <= now) this.dirty.add(run.key);
      else this.earliest = Math.min(this.earliest, run.dueAt);
    }
  }

  /** Lets go of everything, also where cells that live on have its runs as readers. */
  clear(): void {
    for (const key of [...this.runs.keys(), ...this.dirty, ...this.postponed])
      this.forget(key);
  }
}
