import type { EntityClusterHealth } from 'backstage-plugin-reconciliation-health-common';

export interface SummaryProps {
  /** Those that hold, or held, something of the entity. */
  clusters: EntityClusterHealth[];
  showCluster: boolean;
}
