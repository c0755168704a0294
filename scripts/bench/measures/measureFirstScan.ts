import type { Bench, Row } from '../Bench';
import { median, millis, seconds, times } from '../figures';
import { type Run, runJob } from '../runJob';
import { stallRow } from './stallRow';

const ROUNDS = 3;
const connections = { direct: 'direct', proxy: 'through the proxy' } as const;

export async function measureFirstScan(bench: Bench): Promise<Row[]> {
  const rows: Row[] = [];
  const stalls: number[] = [];
  for (const via of ['direct', 'proxy'] as const) {
    const floors: Run[] = [];
    const scans: Run[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      floors.push(await runJob(bench, { task: 'floor', via }));
      scans.push(await runJob(bench, { task: 'scan', via }));
    }
    const [floorMs, scanMs] = [floors, scans].map(runs =>
      median(runs.map(({ ms }) => ms)),
    );
    stalls.push(...scans.map(({ longestStallMs }) => longestStallMs));
    rows.push({
      measure: `First scan, ${connections[via]}`,
      target: '1.3× list-and-parse',
      result: `${times(scanMs / floorMs)}: ${seconds(scanMs)} against ${seconds(
        floorMs,
      )}`,
      met: scanMs <= 1.3 * floorMs,
    });
  }
  const longest = Math.max(...stalls);
  const result = `${millis(longest)} in ${stalls.length} scans (median ${millis(
    median(stalls),
  )})`;
  return [...rows, stallRow('first scan', result, longest)];
}
