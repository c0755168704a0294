import type { FindingEntry } from './FindingEntry';

export const autoscalerEntries: FindingEntry[] = [];
