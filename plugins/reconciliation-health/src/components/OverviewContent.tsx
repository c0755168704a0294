import { Content } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import Tab from '@material-ui/core/Tab';
import Tabs from '@material-ui/core/Tabs';
import { type ComponentType, useId } from 'react';
import { type View, VIEWS } from '../overview/parseAddress';
import { useAddress } from '../overview/useAddress';
import { insetColor, useTextStyles } from './common/useTextStyles';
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
import { SetupView } from './setup/SetupView';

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
  setup: { title: 'Set-up', Body: SetupView },
};

const useStyles = makeStyles(theme => ({
  tabs: { marginBottom: theme.spacing(2.5) },
  tab: {
    minWidth: 0,
    padding: theme.spacing(1, 1.5),
    letterSpacing: 'normal',
    color: theme.palette.textSubtle,
    '&[aria-selected=true], &:hover': { color: theme.palette.text.primary },
    '&:hover': { background: insetColor(theme) },
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: -2,
    },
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
  const classes = useStyles();
  const text = useTextStyles();
  const id = useId();
  const { view, problems, change } = useAddress();
  // Without the filter that was meant, a list would answer another question.
  const Body = problems.length ? BadAddressNotice : views[view].Body;
  return (
    <>
      <Tabs
        aria-label="Views"
        className={classes.tabs}
        variant="scrollable"
        indicatorColor="primary"
        textColor="primary"
        selectionFollowsFocus
        value={view}
        onChange={(_, next: View) =>
          next !== view && change({ view: next !== 'components' && next })
        }
      >
        {VIEWS.map(name => (
          <Tab
            key={name}
            id={`${id}-${name}`}
            aria-controls={name === view ? id : undefined}
            className={classes.tab}
            disableFocusRipple
            value={name}
            label={views[name].title}
          />
        ))}
      </Tabs>
      <div
        key={view}
        id={id}
        role="tabpanel"
        aria-labelledby={`${id}-${view}`}
        className={text.stack}
      >
        <Body />
      </div>
    </>
  );
}
