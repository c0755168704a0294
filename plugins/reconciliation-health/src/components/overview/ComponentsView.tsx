import { makeStyles } from '@material-ui/core/styles';
import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import { isFiltering } from '../../overview/isFiltering';
import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { SetupLink } from '../status/SetupLink';
import { CauseFilterNotice } from './CauseFilterNotice';
import { ComponentsPanel } from './ComponentsPanel';
import { FilterBar } from './FilterBar';
import { TotalsPanel } from './TotalsPanel';
import { TrendPanel } from './TrendPanel';
import { UnreadClustersNotice } from './UnreadClustersNotice';

const useStyles = makeStyles(theme => ({
  summary: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fit, minmax(min(400px, 100%), 1fr))',
    gap: theme.spacing(2),
  },
}));

export function ComponentsView() {
  const { filter } = useAddress();
  const empty = isFiltering(filter) ? (
    <Notice look="search" title="No component matches these filters" />
  ) : (
    <Notice
      look="unlinked"
      title="There are no components to show"
      action={<SetupLink />}
    >
      <Sentence
        text={`A component shows here if you may read it, and it has an annotation such as \`${entityAnnotations.kubernetesId}\`.`}
      />
    </Notice>
  );
  return (
    <>
      <FilterBar />
      {filter.cause && <CauseFilterNotice cause={filter.cause} />}
      <UnreadClustersNotice />
      <div className={useStyles().summary}>
        <TotalsPanel />
        <TrendPanel />
      </div>
      <ComponentsPanel title="Components" filter={filter} empty={empty} />
    </>
  );
}
