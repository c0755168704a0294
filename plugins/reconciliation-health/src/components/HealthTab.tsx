import { stringifyEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import { makeStyles } from '@material-ui/core/styles';
import { situationOf } from '../health/situationOf';
import { useEntityHealth } from '../health/useEntityHealth';
import { RefusalsNotice } from './actions/RefusalsNotice';
import { AutoscalersCard } from './autoscalers/AutoscalersCard';
import { Panel } from './common/Panel';
import { useTextStyles } from './common/useTextStyles';
import { useDeletableClusters } from './deletion/useDeletableClusters';
import { FindingsCard } from './findings/FindingsCard';
import { LinkedFindingNotice } from './findings/LinkedFindingNotice';
import { UnprovenIncidentsNotice } from './findings/UnprovenIncidentsNotice';
import { TimelineCard } from './history/TimelineCard';
import { ActionHost } from './host/ActionHost';
import { RunningOperations } from './operations/RunningOperations';
import { FindingReference } from './reference/FindingReference';
import { RetainedDataCard } from './retained/RetainedDataCard';
import { VersionsCard } from './runtime/VersionsCard';
import { WhatRunsCard } from './runtime/WhatRunsCard';
import { HealthStatus } from './status/HealthStatus';
import { HelmRecordsNotice } from './status/HelmRecordsNotice';
import { MinorGaps } from './status/MinorGaps';
import { setupAdvice } from './status/setupAdvice';
import { SetupCard } from './status/SetupCard';
import { DeletionCard } from './summaries/DeletionCard';
import { JobsCard } from './summaries/JobsCard';
import { ReleasesCard } from './summaries/ReleasesCard';

const useStyles = makeStyles(theme => {
  const grid = { display: 'grid', gap: theme.spacing(3), alignItems: 'start' };
  return {
    page: { ...grid, gridTemplateColumns: 'minmax(0, 1fr)' },
    columns: {
      ...grid,
      gridTemplateColumns: 'minmax(0, 1fr)',
      [theme.breakpoints.up('lg')]: {
        gridTemplateColumns: 'minmax(0, 2fr) minmax(0, 1fr)',
      },
    },
    summaries: {
      ...grid,
      gridTemplateColumns: 'repeat(auto-fit, minmax(min(300px, 100%), 1fr))',
    },
  };
});

export function HealthTab() {
  const { entity } = useEntity();
  return (
    // The key drops an open plan when the page moves to another entity.
    <ActionHost key={stringifyEntityRef(entity)} entity={entity}>
      <Cards />
    </ActionHost>
  );
}

function Cards() {
  const classes = useStyles();
  const text = useTextStyles();
  const { entity } = useEntity();
  const result = useEntityHealth();
  const { answer, failure } = result;
  const steps = answer
    ? setupAdvice(situationOf(result), answer.selection, entity)
    : [];
  const hasFindings = !!answer?.findings.length;

  const allClusters = answer?.clusters ?? [];
  const clusters = allClusters
    .filter(c => c.objectCount > 0 || c.deletion.phase !== 'active')
    // After a failed refresh, all that we hold is in the past.
    .map(cluster => (failure ? { ...cluster, stale: true } : cluster));
  const deletable = useDeletableClusters(clusters);
  const showCluster = allClusters.length > 1 || deletable.length > 1;
  const summary = { clusters, showCluster };
  const deletion = <DeletionCard {...summary} />;
  const hasAutoscalers = clusters.some(c => c.autoscalers.length > 0);
  const hasObjects = clusters.some(c => c.objectCount > 0);
  const outdated = clusters.filter(c => c.stale).map(({ name }) => name);
  const isDeleting = clusters.some(c => c.deletion.phase !== 'active');

  return (
    <div className={classes.page}>
      <Panel title="Health" untitled>
        <div className={text.stack}>
          <HealthStatus result={result} />
          {allClusters.map(cluster => (
            <HelmRecordsNotice key={cluster.name} cluster={cluster} />
          ))}
          {allClusters.map(cluster => (
            <MinorGaps key={cluster.name} cluster={cluster} />
          ))}
          {answer && <LinkedFindingNotice {...answer} />}
          {answer && <UnprovenIncidentsNotice />}
          <RefusalsNotice clusters={clusters.map(({ name }) => name)} />
        </div>
      </Panel>
      <RunningOperations />
      {steps.length > 0 && <SetupCard steps={steps} />}
      <div
        className={hasFindings || hasObjects ? classes.columns : classes.page}
      >
        {(hasFindings || hasObjects) && (
          <div className={classes.page}>
            {hasFindings && <FindingsCard {...answer} />}
            <WhatRunsCard outdated={outdated} showCluster={showCluster} />
            <VersionsCard outdated={outdated} />
            {hasAutoscalers && <AutoscalersCard {...summary} />}
          </div>
        )}
        {deletable.length > 0 && (
          <div className={classes.summaries}>
            {isDeleting && deletion}
            {clusters.length > 0 && (
              <>
                <JobsCard {...summary} />
                <ReleasesCard {...summary} />
              </>
            )}
            {!isDeleting && deletion}
          </div>
        )}
      </div>
      <RetainedDataCard />
      <TimelineCard showCluster={showCluster} />
      <FindingReference />
    </div>
  );
}
