import { Cell, currentRun, Run } from './Run';

/** Cells hold on to their readers, so a run is kept apart from its result. */
class SharedRun extends Run {
  private users?: Cell;

  lend(): void {
    const user = currentRun();
    if (this.hasInputs) (this.users ??= new Cell()).read();
    if (!user) return;
    user.dueAt = Math.min(user.dueAt, this.dueAt);
    user.isFleeting ||= this.isFleeting;
  }

  override isAlive(): boolean {
    if (this.users?.hasReaders() === false) this.expire();
    return !this.isStale;
  }

  protected onExpiry(): void {
    this.users?.touch();
  }
}

/** A result that several computations share. Whoever uses it depends on all that it has read. */
export class Memo<V> {
  readonly value: V;
  private readonly run = new SharedRun();

  constructor(compute: () => V) {
    try {
      this.value = this.run.track(compute);
    } finally {
      // One that throws may do better on other inputs.
      this.run.lend();
    }
  }

  get isSpent(): boolean {
    return !this.run.isAlive();
  }

  /** This very memo, if it still holds. */
  reuse(): this | undefined {
    if (this.run.isStale) return undefined;
    this.run.lend();
    return this;
  }
}
