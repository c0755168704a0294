import type { OverviewItem } from 'backstage-plugin-reconciliation-health-common';
import { type Columns, toCsv } from '../util/toCsv';

const columns: Columns<OverviewItem> = {
  Entity: item => item.entityRef,
  Title: item => item.title,
  Owner: item => item.owner,
  System: item => item.system,
  Health: item => item.health,
  'Why unknown': item => item.unknownReason,
  Clusters: item =>
    item.clusters
      .map(({ name, stale }) => (stale ? `${name} (stale)` : name))
      .join(', '),
  Deletion: item => item.deletion?.phase,
  Findings: item => String(item.findingCount),
  'Worst finding': item => item.worstFinding?.summary,
  Code: item => item.worstFinding?.code,
  Severity: item => item.worstFinding?.severity,
  Since: item => item.worstFinding?.since ?? item.deletion?.since,
  Silenced: item => (item.worstFinding?.silenced ? 'yes' : undefined),
};

/** With environments configured, they have a column after the others. */
export function overviewToCsv(
  items: readonly OverviewItem[],
  hasEnvironments: boolean,
): string {
  return toCsv(
    hasEnvironments ? { ...columns, Environments: environmentsOf } : columns,
    items,
  );
}

function environmentsOf({ environments = [] }: OverviewItem): string {
  return environments
    .map(
      ({ name = 'elsewhere', health, deletion }) =>
        `${name}: ${deletion === 'deleted' ? deletion : health}`,
    )
    .join(', ');
}
