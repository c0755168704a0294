import type { FindingEntry } from './FindingEntry';

export const gitOpsEntries: FindingEntry[] = [];
