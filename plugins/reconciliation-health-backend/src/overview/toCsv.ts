import type { OverviewItem } from 'backstage-plugin-reconciliation-health-common';
import { stringify } from 'csv-stringify/sync';

const columns: Record<string, (item: OverviewItem) => string | undefined> = {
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

export function toCsv(items: readonly OverviewItem[]): string {
  const cells = Object.values(columns);
  return stringify(
    items.map(item => cells.map(cell => defuse(cell(item) ?? ''))),
    {
      header: true,
      columns: Object.keys(columns),
      bom: true,
      quoted_string: true,
      escape_formulas: true,
      record_delimiter: 'windows',
    },
  );
}

/**
 * `escape_formulas` looks at a cell's first character only. A spreadsheet may trim a cell, and one that is set to
 * another separator starts cells at semicolons, tabs and line breaks, whatever the quotes say.
 */
function defuse(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/;(?=[ "]*[=+\-@＝＋－＠])/g, ";'");
}
