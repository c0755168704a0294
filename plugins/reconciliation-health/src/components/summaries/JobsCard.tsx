import type {
  JobPhase,
  JobSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { ActionButton } from '../actions/ActionButton';
import { Ago } from '../common/Ago';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { LeftOut } from '../common/LeftOut';
import { Panel } from '../common/Panel';
import { refId } from '../common/refId';
import type { Status } from '../common/Status';
import { useTextStyles } from '../common/useTextStyles';
import { NoneFound } from './NoneFound';
import type { SummaryProps } from './SummaryProps';
import { SummaryRow } from '../common/SummaryRow';
import { omittedIn } from './SummaryProps';

const phases: Record<JobPhase, Status> = {
  complete: { look: 'ok', label: 'Complete' },
  failed: { look: 'error', label: 'Failed' },
  completing: { look: 'working', label: 'Completing' },
  failing: { look: 'error', label: 'Failing' },
  suspended: { look: 'paused', label: 'Suspended' },
  retrying: { look: 'warning', label: 'Retrying' },
  running: { look: 'working', label: 'Running' },
  'never-started': { look: 'warning', label: 'Never started' },
  'stuck-stopping': { look: 'blocked', label: 'Stuck stopping' },
};

const jobActions = ['rerun-job', 'purge-job'] as const;

export function JobsCard({ clusters, showCluster }: SummaryProps) {
  const text = useTextStyles();
  const jobs = clusters.flatMap(cluster =>
    cluster.jobs.map(job => ({ cluster, job })),
  );
  const purgeAll = clusters
    .filter(cluster => cluster.jobs.some(isFinished))
    .map(({ name }) => (
      <ActionButton
        key={name}
        request={{ cluster: name, action: 'purge-job' }}
        label={`Purge all finished${showCluster ? ` in ${name}` : ''}`}
      />
    ));
  return (
    <Panel
      title="Jobs"
      aside={
        purgeAll.length > 0 && (
          <div className={text.row} style={{ justifyContent: 'flex-end' }}>
            {purgeAll}
          </div>
        )
      }
    >
      {jobs.length === 0 ? (
        <NoneFound kind="Job" clusters={clusters} />
      ) : (
        <DividedList>
          {jobs.map(({ cluster, job }) => (
            <SummaryRow
              key={refId(job.ref, cluster.name)}
              name={job.ref.name}
              status={phases[job.phase]}
              outdated={cluster.stale}
              detail={job.detail}
            >
              <Facts>
                {showCluster && `cluster ${cluster.name}`}
                {job.ref.namespace && `namespace ${job.ref.namespace}`}
                {job.cronJob && `from CronJob ${job.cronJob}`}
                {timing(job)}
              </Facts>
              {isFinished(job) && (
                <div className={text.row} style={{ gap: 8 }}>
                  {jobActions.map(action => (
                    <ActionButton
                      key={action}
                      request={{
                        cluster: cluster.name,
                        action,
                        target: job.ref,
                      }}
                    />
                  ))}
                </div>
              )}
            </SummaryRow>
          ))}
        </DividedList>
      )}
      <LeftOut
        count={omittedIn(clusters, 'jobs')}
        noun="Job"
        shown="Those that need attention and the newest are shown."
      />
    </Panel>
  );
}

function isFinished({ phase }: JobSummary): boolean {
  return phase === 'complete' || phase === 'failed';
}

function timing({ startedAt, finishedAt }: JobSummary) {
  const time = finishedAt ?? startedAt;
  return (
    time && (
      <span>
        {finishedAt ? 'ended' : 'started'} <Ago time={time} />
      </span>
    )
  );
}
