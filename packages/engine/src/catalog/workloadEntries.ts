import type { FindingEntry } from './FindingEntry';

export const workloadEntries: FindingEntry[] = [];
