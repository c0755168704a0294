import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chartsDir } from '../../../util/paths';
import { parseYaml } from '../../../util/parseYaml';

/** The name never resolves. The stand-in reads the charts from disk, and real controllers through the lab's proxy. */
export const chartsUrl = 'http://charts.lab.invalid';

export interface Chart {
  name: string;
  version: string;
  dir: string;
}

export function findChart(name: string): Chart | undefined {
  if (!readdirSync(chartsDir).includes(name)) return undefined;
  const dir = join(chartsDir, name);
  const { version } = parseYaml(
    readFileSync(join(dir, 'Chart.yaml'), 'utf8'),
  ) as Chart;
  return { name, dir, version };
}
