import { readFileSync, writeFileSync } from 'node:fs';

export interface ProbeEntry {
  at: number;
  /** Of a request to the cluster. */
  path?: string;
  /** How long the event loop did not turn before `at`. */
  stallMs?: number;
}

const DISCOVERY = /^\/(api(\/v1)?|apis(\/[^/]+){0,2})$/;

/** What `probe.ts` has noted in one process. Times are milliseconds since the epoch. */
export class ProbeLog {
  constructor(readonly file: string) {
    writeFileSync(file, '');
  }

  firstRequestAt(): number {
    const first = this.entries().find(({ path }) => path);
    if (!first) throw new Error('The probe saw no request to the cluster');
    return first.at;
  }

  /** Every request but the watches and the heartbeat's discovery, which go on whether or not anyone looks. */
  reads(from: number, to = Date.now()): number {
    return this.entries().filter(({ at, path }) => {
      if (!path || at < from || at > to) return false;
      const { pathname, searchParams } = new URL(path, 'http://cluster');
      return !searchParams.has('watch') && !DISCOVERY.test(pathname);
    }).length;
  }

  /** Of those that began in that time. */
  longestStallMs(from: number, to = Date.now()): number {
    return this.entries()
      .filter(
        ({ at, stallMs = 0 }) => at - stallMs >= from && at - stallMs <= to,
      )
      .reduce((longest, { stallMs = 0 }) => Math.max(longest, stallMs), 0);
  }

  private entries(): ProbeEntry[] {
    // The last line is empty, or still being written.
    const lines = readFileSync(this.file, 'utf8').split('\n').slice(0, -1);
    return lines.map(line => JSON.parse(line));
  }
}
