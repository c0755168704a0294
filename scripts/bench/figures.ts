/** By the nearest rank. */
export function percentile(values: readonly number[], rank: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.ceil((rank / 100) * sorted.length) - 1];
}

export const median = (values: readonly number[]) => percentile(values, 50);

export const count = (value: number) => Math.round(value).toLocaleString('en');
export const millis = (ms: number) => `${count(ms)} ms`;
export const seconds = (ms: number) => `${(ms / 1000).toFixed(2)} s`;
export const megabytes = (bytes: number) => `${count(bytes / 1e6)} MB`;
export const times = (ratio: number) => `${ratio.toFixed(ratio < 3 ? 2 : 1)}×`;
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
