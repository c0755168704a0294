import type { OverviewFilter } from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { useOverview } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { usePages } from '../../overview/usePages';
import { ComponentTable } from './ComponentTable';
import { ExportButton } from './ExportButton';
import { PagedPanel } from './PagedPanel';

export function ComponentsPanel(props: {
  title: string;
  description?: string;
  filter: OverviewFilter;
  empty: ReactNode;
}) {
  const { filter, ...panel } = props;
  const pages = usePages();
  const query = { ...filter, ...useAddress().sorting };
  const result = useOverview({ ...query, ...pages.page });
  return (
    <PagedPanel
      {...panel}
      what="the components"
      aside={result.answer && <ExportButton query={query} />}
      result={result}
      pages={pages}
      total={result.answer?.totals.entities}
    >
      {items => (
        <ComponentTable
          label={panel.title}
          items={items}
          outdated={Boolean(result.failure)}
        />
      )}
    </PagedPanel>
  );
}
