import type {
  JobPhase,
  JobSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { Ago } from '../common/Ago';
import { DividedList } from '../common/DividedList';
import { Facts } from '../common/Facts';
import { Panel } from '../common/Panel';
import { refId } from '../common/refId';
import type { Status } from '../common/Status';
import { NoneFound } from './NoneFound';
import type { SummaryProps } from './SummaryProps';
import { SummaryRow } from './SummaryRow';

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

export function JobsCard({ clusters, showCluster }: SummaryProps) {
  const jobs = clusters.flatMap(cluster =>
    cluster.jobs.map(job => ({ cluster, job })),
  );
  return (
    <Panel title="Jobs">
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
            </SummaryRow>
          ))}
        </DividedList>
      )}
    </Panel>
  );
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
