import type { Knex } from 'knex';
import type { Lease, LeaseStore } from './LeaseStore';

/** What a store needs to write one cluster's rows under its lease. */
export interface LeasedCluster {
  cluster: string;
  db: Knex;
  leases: LeaseStore;
  lease: Lease;
}
