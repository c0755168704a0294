import type { Action } from 'reconciliation-health-engine';

/** The actions whose every kind of step the executor carries out. The engine can plan more. */
export const executableActions: readonly Action[] = [
  'purge-job',
  'rerun-job',
  'release-claim',
  'retry-release',
  'uninstall-release',
];
