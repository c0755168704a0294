import type { Ref } from './Ref';

/**
 * `critical`: nothing serves, or data is at risk. `warning`: something fails, and users are still served.
 * @public
 */
export type Severity = 'critical' | 'warning' | 'info';

/** @public */
export type Action =
  | 'purge-job'
  | 'rerun-job'
  | 'release-claim'
  | 'retry-release'
  | 'uninstall-release'
  | 'unlock-release'
  | 'decommission'
  | 'finalize'
  | 'reattach-data'
  | 'purge-data'
  | 'restart'
  | 'rollback'
  | 'reconcile'
  | 'resume'
  | 'delete-pod';

/** @public */
export interface Evidence {
  label: string;
  /** Plain text, often a controller's own words. Never markup. */
  text: string;
  /** Set where line breaks and spacing matter, as in a patch or a program's output. */
  preformatted?: boolean;
  /** A log line of this object. Shown only to those who may act on it. */
  restrictedTo?: Ref;
}

/**
 * One cause and everything that it holds up. In `summary` and `advice`, names stand between backticks;
 * there is no other markup. No text depends on the clock, so an unchanged cluster gives an equal finding.
 * @public
 */
export interface Finding {
  /** Holds between scans and across pod restarts. Unique within a cluster. */
  id: string;
  code: string;
  severity: Severity;
  /** From the symptom down to the cause. */
  chain: Ref[];
  summary: string;
  evidence: Evidence[];
  advice: string;
  /** Only what can help, best first. */
  actions: { action: Action; target: Ref }[];
  /** The first of the objects that suffer from this cause. */
  affects: Ref[];
  affectedCount: number;
  /** When the trouble began, where the cluster says so. */
  since?: string;
  /** All that failed is ready again, and has yet to stay so. */
  recovering?: boolean;
}

/** @public */
export const severitiesWorstFirst: readonly Severity[] = [
  'critical',
  'warning',
  'info',
];

/** @public */
export function needsAttention({ severity }: { severity: Severity }): boolean {
  return severity !== 'info';
}
