import { Content } from '@backstage/core-components';
import { Tab, TabList, TabPanel, Tabs } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import type { ComponentType } from 'react';
import { type View, VIEWS } from '../../overview/parseAddress';
import { useAddress } from '../../overview/useAddress';
import { ActionHost } from '../host/ActionHost';
import { useTextStyles } from '../common/useTextStyles';
import { FindingReference } from '../reference/FindingReference';
import { RetainedDataCard } from '../retained/RetainedDataCard';
import { BadAddressNotice } from './BadAddressNotice';
import { CausesView } from './CausesView';
import { ClustersView } from './ClustersView';
import { ComponentsView } from './ComponentsView';
import { DeletionsView } from './DeletionsView';
import { OperationsView } from './OperationsView';

const views: Record<View, { title: string; Body: ComponentType }> = {
  components: { title: 'Components', Body: ComponentsView },
  causes: { title: 'Causes', Body: CausesView },
  deletions: { title: 'Deletions', Body: DeletionsView },
  operations: { title: 'Operations', Body: OperationsView },
  retained: { title: 'Retained data', Body: RetainedDataCard },
  clusters: { title: 'Clusters', Body: ClustersView },
};

const useStyles = makeStyles(theme => ({
  tabs: {
    // The tabs' text lines up with the cards below.
    marginInline: theme.spacing(-1),
    '& [role=tab]': { whiteSpace: 'nowrap' },
    '& [aria-disabled=true]': { opacity: 0.5, cursor: 'default' },
  },
}));

/** What is stuck, whose it is and since when, across the catalog. */
export function OverviewContent() {
  const text = useTextStyles();
  const { view, problems, change } = useAddress();
  return (
    <Content>
      <ActionHost>
        <Tabs
          className={useStyles().tabs}
          selectedKey={view}
          onSelectionChange={key =>
            key !== view &&
            change({ view: key !== 'components' && String(key) })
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
      </ActionHost>
      <FindingReference />
    </Content>
  );
}
