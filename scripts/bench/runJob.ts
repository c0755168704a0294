import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { progress } from '../util/output';
import type { Bench } from './Bench';
import { newDatabasesOn } from './PluginDatabase';
import { megabytes, seconds } from './figures';
import { startMeasured } from './startMeasured';
import type { Job, JobResult } from './worker/Job';

export interface Run {
  /** From the first request to the cluster. */
  ms: number;
  heapBytes: number;
  longestStallMs: number;
}

type Wanted = Pick<Job, 'task'> & Partial<Job>;

/** Unless told otherwise, it reads the lab directly. */
export function startJob(bench: Bench, options: Wanted) {
  // The job holds a token, so its folder is private and does not last.
  const dir = bench.scope.temporaryDirectory('bench-job');
  const job: Job = {
    via: 'direct',
    cluster: bench.lab.connection,
    components: bench.components,
    resources: bench.sample.resources,
    database: newDatabasesOn(bench.postgres),
    resultFile: join(dir, 'result.json'),
    ...options,
  };
  const jobFile = join(dir, 'job.json');
  writeFileSync(jobFile, JSON.stringify(job));
  const name = `${job.task}-${job.via}-${job.components}`;
  return {
    job,
    name,
    ...startMeasured(bench, {
      name,
      args: [join(__dirname, 'worker/main.ts'), jobFile],
      cluster: job.cluster,
    }),
  };
}

export async function runJob(bench: Bench, options: Wanted): Promise<Run> {
  const { job, name, exitCode, failure, probe } = startJob(bench, options);
  if ((await exitCode) !== 0) throw failure(name);

  const { endedAt, heapBytes }: JobResult = JSON.parse(
    readFileSync(job.resultFile, 'utf8'),
  );
  const startedAt = probe.firstRequestAt();
  const ms = endedAt - startedAt;
  const longestStallMs = probe.longestStallMs(startedAt, endedAt);
  progress(
    `${name}: ${seconds(ms)}, ${megabytes(
      heapBytes,
    )}, longest stall ${Math.round(longestStallMs)} ms`,
  );
  return { ms, heapBytes, longestStallMs };
}
