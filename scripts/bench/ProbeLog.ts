import { readFileSync, writeFileSync } from 'node:fs';

export interface ProbeEntry {
  at: number;
  /** Of a request to the cluster. */
  path?: string;
  /** How long the event loop did not turn before `at`. */
  stallMs?: number;
  /** What all threads of the process have used so far. */
  cpuMs?: number;
  /** How long a scan took to evaluate what had changed, and to store the result. */
  roundMs?: number;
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

  requests(from: number, to = Date.now()) {
    const sent = this.between(from, to).flatMap(({ path }) =>
      path ? new URL(path, 'http://cluster') : [],
    );
    const watches = sent.filter(url => url.searchParams.has('watch')).length;
    const discoveries = sent.filter(url => DISCOVERY.test(url.pathname)).length;
    const podLists = sent.filter(
      ({ pathname, searchParams }) =>
        pathname === '/api/v1/pods' &&
        !searchParams.has('watch') &&
        !searchParams.has('labelSelector') &&
        !searchParams.has('continue'),
    ).length;
    return {
      all: sent.length,
      watches,
      podLists,
      /** Watches and the heartbeat's discovery go on whether or not anyone looks. */
      reads: sent.length - watches - discoveries,
    };
  }

  /** As a share of one core. */
  cpuShare(from: number, to = Date.now()): number {
    const samples = this.between(from, to).filter(({ cpuMs }) => cpuMs);
    const [first, last] = [samples[0], samples[samples.length - 1]];
    return (Number(last.cpuMs) - Number(first.cpuMs)) / (last.at - first.at);
  }

  rounds(from: number, to = Date.now()): number[] {
    return this.between(from, to).flatMap(({ roundMs }) => roundMs ?? []);
  }

  /** Of those that began in that time. */
  longestStallMs(from: number, to = Date.now()): number {
    return this.entries()
      .filter(
        ({ at, stallMs = 0 }) => at - stallMs >= from && at - stallMs <= to,
      )
      .reduce((longest, { stallMs = 0 }) => Math.max(longest, stallMs), 0);
  }

  private between(from: number, to: number): ProbeEntry[] {
    return this.entries().filter(({ at }) => at >= from && at <= to);
  }

  private entries(): ProbeEntry[] {
    // The last line is empty, or still being written.
    const lines = readFileSync(this.file, 'utf8').split('\n').slice(0, -1);
    return lines.map(line => JSON.parse(line));
  }
}
