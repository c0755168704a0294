import { Content } from '@backstage/core-components';
import { Tab, TabList, TabPanel, Tabs } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import type { ComponentType } from 'react';
import { type View, VIEWS } from '../overview/parseAddress';
import { useAddress } from '../overview/useAddress';
import { useTextStyles } from './common/useTextStyles';
import { ActionHost } from './host/ActionHost';
import { IncidentPage } from './incidents/IncidentPage';
import { IncidentsView } from './incidents/IncidentsView';
import { SilencesView } from './maintenance/SilencesView';
import { ApprovalsView } from './overview/ApprovalsView';
import { BadAddressNotice } from './overview/BadAddressNotice';
import { CausesView } from './overview/CausesView';
import { ClustersView } from './overview/ClustersView';
import { ComponentsView } from './overview/ComponentsView';
import { DeletionsView } from './overview/DeletionsView';
import { OperationsView } from './overview/OperationsView';
import { FindingReference } from './reference/FindingReference';
import { RetainedDataCard } from './retained/RetainedDataCard';

const views: Record<View, { title: string; Body: ComponentType }> = {
  components: { title: 'Components', Body: ComponentsView },
  incidents: { title: 'Incidents', Body: IncidentsView },
  causes: { title: 'Causes', Body: CausesView },
  deletions: { title: 'Deletions', Body: DeletionsView },
  operations: { title: 'Operations', Body: OperationsView },
  approvals: { title: 'Approvals', Body: ApprovalsView },
  silences: { title: 'Silences', Body: SilencesView },
  retained: { title: 'Retained data', Body: RetainedDataCard },
  clusters: { title: 'Clusters', Body: ClustersView },
};

const useStyles = makeStyles(theme => ({
  tabs: {
    // The tabs' text lines up with the cards below.
    marginInline: theme.spacing(-1),
    // On a phone they do not fit in one line.
    '& [role=tablist]': { overflowX: 'auto' },
    '& [role=tab]': { whiteSpace: 'nowrap' },
    '& [aria-disabled=true]': { opacity: 0.5, cursor: 'default' },
  },
}));

/** What is stuck, whose it is and since when, across the catalog. */
export function OverviewContent() {
  const { incident } = useAddress();
  return (
    <Content>
      <ActionHost>
        {incident ? <IncidentPage key={incident} id={incident} /> : <Views />}
      </ActionHost>
      <FindingReference />
    </Content>
  );
}

function Views() {
  const text = useTextStyles();
  const { view, problems, change } = useAddress();
  return (
    <Tabs
      className={useStyles().tabs}
      selectedKey={view}
      onSelectionChange={key =>
        key !== view && change({ view: key !== 'components' && String(key) })
      }
    >
      <TabList aria-label="Views">
        {VIEWS.map(id => (
          <Tab key={id} id={id}>
            {views[id].title}
          </Tab>
        ))}
      </TabList>
      {VIEWS.map(id => {
        // Without the filter that was meant, a list would answer another question.
        const Body = problems.length ? BadAddressNotice : views[id].Body;
        return (
          <TabPanel key={id} id={id}>
            <div className={text.stack}>
              <Body />
            </div>
          </TabPanel>
        );
      })}
    </Tabs>
  );
}
