import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { StandInContext } from '../standIns/runtime/StandInContext';
import { chartsDir } from '../util/paths';

/** Makes a chart repository of the lab's charts, and gives its directory. */
export async function packageCharts({
  helmBinary,
  paths,
}: StandInContext): Promise<string> {
  const helm = (...args: string[]) =>
    promisify(execFile)(helmBinary, args, { env: { HOME: paths.helm } });
  const charts = readdirSync(chartsDir).map(name => join(chartsDir, name));
  await helm('package', ...charts, '--destination', paths.chartRepository);
  await helm('repo', 'index', paths.chartRepository);
  return paths.chartRepository;
}
