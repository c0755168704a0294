import type { LoneApiServer } from 'reconciliation-health-lab';
import type { Scope } from '../util/Scope';
import type { Sample } from './fleet/serveReplay';

export interface ClusterAccess {
  url: string;
  token: string;
  caData?: string;
  skipTLSVerify?: boolean;
}

/** What every measure is given. */
export interface Bench {
  /** Ends with the measure. */
  scope: Scope;
  /** How many the lab holds. */
  components: number;
  lab: LoneApiServer;
  sample: Sample;
  /** A connection string without a database. */
  postgres: string;
  logDir: string;
  /** Has each measured process write a CPU profile into `logDir`. */
  profile: boolean;
}

/** One line of the table. */
export interface Row {
  measure: string;
  target: string;
  result: string;
  met: boolean;
}
