import { join } from 'node:path';
import { inRepository } from '../util/inRepository';
import { startProcess } from '../util/startProcess';
import type { Bench, ClusterAccess } from './Bench';
import { ProbeLog } from './ProbeLog';

let started = 0;

/** Starts a program from source, as the example backend is run, with the probe in it. */
export function startMeasured(
  { scope, logDir, profile }: Bench,
  options: { name: string; args: string[]; cluster: ClusterAccess },
) {
  const name = `${String(++started).padStart(2, '0')}-${options.name}`;
  const probe = new ProbeLog(join(logDir, `${name}.probe.jsonl`));
  const profiling = ['--cpu-prof', `--cpu-prof-dir=${join(logDir, name)}`];
  const running = startProcess(
    scope,
    [
      process.execPath,
      '--expose-gc',
      ...(profile ? profiling : []),
      '--require=@backstage/cli/config/nodeTransform.cjs',
      `--require=${join(__dirname, 'probe.ts')}`,
      ...options.args,
    ],
    {
      cwd: inRepository('packages/backend'),
      log: join(logDir, `${name}.log`),
      // A profile is written at exit, which takes a while.
      stopTimeoutMs: profile ? 120_000 : undefined,
      env: {
        NODE_ENV: 'production',
        BENCH_PROBE_LOG: probe.file,
        BENCH_CLUSTER_HOST: new URL(options.cluster.url).host,
      },
    },
  );
  return { ...running, probe };
}
