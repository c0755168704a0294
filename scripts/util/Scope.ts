import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from 'reconciliation-health-lab';

/** Holds what a command has started, and ends it all in reverse order. */
export class Scope {
  private readonly cleanups: (() => unknown)[] = [];
  private closing?: Promise<void>;

  get isClosed(): boolean {
    return this.closing !== undefined;
  }

  /** Starts something and sees to its end, even if the scope closes while it is still starting. */
  own<T>(start: () => T, stop: (started: Awaited<T>) => unknown): T {
    if (this.isClosed) throw new Error('Stopping');
    const starting = start();
    this.cleanups.push(() => Promise.resolve(starting).then(stop, () => {}));
    return starting;
  }

  child(): Scope {
    return this.own(
      () => new Scope(),
      scope => scope.close(),
    );
  }

  temporaryDirectory(prefix: string): string {
    return this.own(
      () => mkdtempSync(join(tmpdir(), `${prefix}-`)),
      dir => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }),
    );
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      for (const cleanup of this.cleanups.toReversed()) {
        try {
          await cleanup();
        } catch (error) {
          console.error(`Could not clean up: ${messageOf(error)}`);
        }
      }
    })();
    return this.closing;
  }
}
