import type { Bench, Row } from '../Bench';
import { megabytes, percent } from '../figures';
import { runJob } from '../runJob';

export async function measureHeap(bench: Bench): Promise<Row[]> {
  const { heapBytes: raw } = await runJob(bench, { task: 'floor' });
  const { heapBytes: held } = await runJob(bench, { task: 'snapshot' });
  return [
    {
      measure: 'Heap held by the snapshot',
      target: '25% of the raw objects’',
      result: `${percent(held / raw)}: ${megabytes(held)} against ${megabytes(
        raw,
      )}`,
      met: held <= raw / 4,
    },
  ];
}
