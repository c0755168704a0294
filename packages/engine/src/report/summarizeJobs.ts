import type { RuleContext } from '../cluster/graph/RuleContext';
import { cronJobOf, podsOf } from '../cluster/graph/workloadLinks';
import {
  classifyJob,
  type JobState,
} from '../cluster/kinds/workloads/classifyJob';
import type { Job } from '../cluster/kinds/workloads/Job';
import { failureReason } from '../diagnose/jobs/jobFailure';
import { finishedAt, newestFirst } from '../diagnose/jobs/jobHistory';
import type { JobPhase, JobSummary } from '../model/ComponentReport';
import { toRef } from '../model/Ref';
import { counted } from '../model/util/wording';

const MAX_JOBS = 50;
const urgentPhases: readonly JobPhase[] = [
  'failed',
  'failing',
  'stuck-stopping',
  'never-started',
];

function detailOf(
  job: Job,
  { phase, condition }: JobState,
  hasPods: boolean,
): string {
  const { failed, succeeded = 0 } = job.status;
  const { completions = 1, managedBy } = job.spec;
  const details: Record<JobPhase, string> = {
    complete: failed
      ? `Succeeded after ${counted(failed, 'failed attempt')}.`
      : 'Succeeded.',
    failed: `Failed ${failureReason(job, condition)}.`,
    completing: 'Has succeeded; its last pods are stopping.',
    failing: `Has failed ${failureReason(
      job,
      condition,
    )}; its pods are stopping.`,
    suspended: 'Suspended: it starts no pod until it is resumed.',
    retrying: failed
      ? `Trying again after ${counted(failed, 'failed attempt')}.`
      : 'Its container has restarted.',
    running:
      completions > 1 ? `${succeeded} of ${completions} done.` : 'Running.',
    'never-started': hasPods
      ? 'Its pod has not started.'
      : `No pod has been created${managedBy ? ' here' : ''}.`,
    'stuck-stopping': 'Its outcome is decided, but a pod does not stop.',
  };
  return details[phase];
}

export function summarizeJobs(
  jobs: Job[],
  { graph, now }: RuleContext,
): JobSummary[] {
  const isUrgent = ({ phase }: JobSummary) =>
    Number(urgentPhases.includes(phase));
  return [...jobs]
    .sort(newestFirst)
    .map((job): JobSummary => {
      const pods = podsOf(graph, job);
      const state = classifyJob(job, pods, now);
      return {
        ref: toRef(job),
        phase: state.phase,
        detail: detailOf(job, state, pods.length > 0),
        cronJob: cronJobOf(graph, job)?.name,
        startedAt: job.status.startTime,
        finishedAt: finishedAt(job),
        succeeded: job.status.succeeded ?? 0,
        failed: job.status.failed ?? 0,
      };
    })
    .sort((a, b) => isUrgent(b) - isUrgent(a))
    .slice(0, MAX_JOBS);
}
