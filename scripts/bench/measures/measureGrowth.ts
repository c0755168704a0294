import type { Bench, Row } from '../Bench';
import { count, megabytes, millis, seconds, times } from '../figures';
import { OBJECTS_PER_COMPONENT } from '../fleet/naming';
import { type ReplayShape, serveReplay } from '../fleet/serveReplay';
import { runJob } from '../runJob';
import { stallRow } from './stallRow';

export async function measureGrowth(bench: Bench): Promise<Row[]> {
  const scan = async (shape: ReplayShape) => {
    const { cluster } = await serveReplay(bench.scope, bench.sample, shape);
    return runJob(bench, { task: 'scan', cluster, ...shape });
  };
  const { components } = bench;
  const objects = components * OBJECTS_PER_COMPONENT;
  const small = await scan({ components });

  const rows: Row[] = [];
  let stallMs = 0;
  for (const oneNamespace of [false, true]) {
    const large = await scan({ components: 10 * components, oneNamespace });
    const time = large.ms / small.ms;
    const heap = large.heapBytes / small.heapBytes;
    stallMs = Math.max(stallMs, large.longestStallMs);
    rows.push({
      measure: `${count(10 * objects)} objects${
        oneNamespace ? ' in one namespace' : ''
      } against ${count(objects)}`,
      target: '12× the time and memory',
      result:
        `${times(time)} the time (${seconds(large.ms)} against ${seconds(
          small.ms,
        )}), ` +
        `${times(heap)} the heap (${megabytes(
          large.heapBytes,
        )} against ${megabytes(small.heapBytes)})`,
      met: time <= 12 && heap <= 12,
    });
  }
  const when = `first scan of ${count(10 * objects)}`;
  return [...rows, stallRow(when, millis(stallMs), stallMs)];
}
