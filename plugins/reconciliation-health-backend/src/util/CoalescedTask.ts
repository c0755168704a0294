/**
 * Runs a function on request, never twice at once. Requests that arrive before a run begins share it; one that
 * arrives during a run gets another afterwards. The function handles its own errors.
 */
export class CoalescedTask {
  private timer?: NodeJS.Timeout;
  private dueAt = Infinity;
  private waiting?: Promise<void>;
  private last = Promise.resolve();
  private stopped = false;

  constructor(private readonly work: () => Promise<void>) {}

  /** A later request never postpones an earlier one, so a stream of them cannot starve the work. */
  runWithin(delayMs: number): void {
    const dueAt = performance.now() + delayMs;
    if (this.stopped || this.waiting || dueAt >= this.dueAt) return;
    clearTimeout(this.timer);
    this.dueAt = dueAt;
    this.timer = setTimeout(() => this.run(), delayMs);
  }

  /** Resolves when a run that began after this call has ended. */
  run(): Promise<void> {
    clearTimeout(this.timer);
    this.dueAt = Infinity;
    if (!this.waiting) {
      this.waiting = this.last.then(async () => {
        this.waiting = undefined;
        if (!this.stopped) await this.work();
      });
      this.last = this.waiting;
    }
    return this.last;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.last;
  }
}
