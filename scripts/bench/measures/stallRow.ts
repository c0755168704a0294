import type { Row } from '../Bench';

export function stallRow(when: string, result: string, longestMs: number): Row {
  return {
    measure: `Longest event-loop stall, ${when}`,
    target: '100 ms',
    result,
    met: longestMs <= 100,
  };
}
