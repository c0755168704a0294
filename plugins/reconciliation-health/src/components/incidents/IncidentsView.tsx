import type { IncidentQuery } from 'backstage-plugin-reconciliation-health-common';
import { useIncidents } from '../../overview/queries';
import { type CursorParameter, useAddress } from '../../overview/useAddress';
import { PER_PAGE, usePages } from '../../overview/usePages';
import { DividedList } from '../common/DividedList';
import { useTextStyles } from '../common/useTextStyles';
import { FilterBar } from '../overview/FilterBar';
import { PagedPanel } from '../overview/PagedPanel';
import { UnreadClustersNotice } from '../overview/UnreadClustersNotice';
import { IncidentItem } from './IncidentItem';
import { TeamsPanel } from './TeamsPanel';

const ENDED_PER_PAGE = 5;

/** What is open, with the new apart from the long broken, and how incidents have gone for each team. */
export function IncidentsView() {
  const { health, cause, deletion, ...filter } = useAddress().filter;
  return (
    <>
      <FilterBar without={['health']} />
      <UnreadClustersNotice />
      <IncidentsPanel
        title="New in the last day"
        description="The worst come first, then those with the most components, then the oldest."
        query={{ ...filter, age: 'new' }}
        empty="No incident that began in the last day is open."
      />
      <IncidentsPanel
        title="Open for days"
        query={{ ...filter, age: 'recent' }}
        cursorParameter="recent-cursor"
        empty="None is between a day and a week old."
      />
      <IncidentsPanel
        title="Broken for over a week"
        query={{ ...filter, age: 'chronic' }}
        cursorParameter="chronic-cursor"
        empty="None is older than a week."
      />
      <IncidentsPanel
        title="Ended in the last week"
        query={{
          ...filter,
          state: 'ended',
          sort: 'ended',
          limit: ENDED_PER_PAGE,
        }}
        cursorParameter="ended-cursor"
        empty="None has ended in the last week."
      />
      <TeamsPanel filter={filter} />
    </>
  );
}

function IncidentsPanel(props: {
  title: string;
  description?: string;
  query: IncidentQuery;
  cursorParameter?: CursorParameter;
  empty: string;
}) {
  const { title, query } = props;
  const text = useTextStyles();
  const pages = usePages(props.cursorParameter);
  const result = useIncidents({ ...pages.page, ...query });
  return (
    <PagedPanel
      title={title}
      description={result.answer?.total ? props.description : undefined}
      what="these incidents"
      result={result}
      pages={pages}
      total={result.answer?.total}
      empty={<p className={text.muted}>{props.empty}</p>}
    >
      {items => (
        <DividedList label={title} limit={PER_PAGE}>
          {items.map(incident => (
            <li key={incident.id}>
              <IncidentItem incident={incident} />
            </li>
          ))}
        </DividedList>
      )}
    </PagedPanel>
  );
}
