import type { EntityClusterHealth } from 'backstage-plugin-reconciliation-health-common';

export interface SummaryProps {
  /** Those that hold, or held, something of the entity. */
  clusters: EntityClusterHealth[];
  showCluster: boolean;
}

export function omittedIn(
  clusters: SummaryProps['clusters'],
  list: 'jobs' | 'releases' | 'autoscalers',
): number {
  return clusters.reduce((sum, { omitted }) => sum + (omitted?.[list] ?? 0), 0);
}
