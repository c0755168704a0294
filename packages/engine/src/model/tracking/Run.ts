let current: Run | undefined;

const FEW_READERS = 4;
const noReaders: Run[] = [];

/**
 * Something that computations read. When it changes, it tells those that have read it.
 * @public
 */
export class Cell {
  private readers = noReaders;
  private tidyAt = 2 * FEW_READERS;

  read(): void {
    if (!current || this.readers.at(-1) === current) return;
    current.hasInputs = true;
    // A run does not list what it has read, which would double the memory. It leaves a cell only here.
    if (this.readers.length >= this.tidyAt) {
      this.readers = this.readers.filter(run => run.isAlive());
      this.tidyAt = 2 * Math.max(FEW_READERS, this.readers.length);
    }
    // An array that has grown keeps room for 16 more.
    if (this.readers.length < FEW_READERS)
      this.readers = this.readers.concat(current);
    else this.readers.push(current);
  }

  touch(): void {
    const { readers } = this;
    this.readers = noReaders;
    for (const run of readers) run.expire();
  }

  /** @internal */
  hasReaders(): boolean {
    return this.readers.some(run => run.isAlive());
  }
}

/** One go of a computation. Its result holds until a cell that it has read is touched, or `dueAt` comes. */
export abstract class Run {
  isStale = false;
  hasInputs = false;
  dueAt = Infinity;
  /** Its result holds the time itself, and so is good for one round. */
  isFleeting = false;

  track<T>(work: () => T): T {
    return within(this, work);
  }

  expire(): void {
    if (this.isStale) return;
    this.isStale = true;
    this.onExpiry();
  }

  /** Whether anyone still relies on its result. */
  isAlive(): boolean {
    return !this.isStale;
  }

  protected abstract onExpiry(): void;
}

/** Without a run, nothing comes to depend on what the work reads. */
export function within<T>(run: Run | undefined, work: () => T): T {
  const outer = current;
  current = run;
  try {
    return work();
  } finally {
    current = outer;
  }
}

export function currentRun(): Run | undefined {
  return current;
}

/** Says that the computation under way would give another answer from this time on. */
export function noteDeadline(time: number): void {
  if (current && time < current.dueAt) current.dueAt = time;
}
