import type { RuleContext } from '../../cluster/graph/RuleContext';
import { defineIndex } from '../../cluster/graph/defineIndex';
import { cronJobOf, podsOf } from '../../cluster/graph/workloadLinks';
import { named, titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isDefined } from '../../model/util/collections';
import { trueCondition } from '../../model/util/conditions';
import { oncePer } from '../../model/util/oncePer';
import { sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';
import { failureReason, jobFailure } from './jobFailure';
import { currentFailuresOf, newestFirst } from './jobHistory';

const entries = {
  'job.failed': {
    title: 'A Job has failed',
    meaning:
      'The Job has the condition Failed. The runs of a CronJob that have failed since its last success are reported as one finding.',
    causes: [
      'Its container exited with an error or ran out of memory.',
      'It ran past its deadline.',
    ],
    fix: 'Fix what the pod reports, then run the Job again. With `restartPolicy: OnFailure` the pod is deleted, so look in your log store.',
  },
} satisfies Entries;
type Code = keyof typeof entries;

function failedJobProblem(
  job: Job,
  { graph, now }: RuleContext,
): Problem<Code> | undefined {
  const pods = podsOf(graph, job);
  const { phase, condition } = classifyJob(job, pods, now);
  if (phase !== 'failed' || job.deletionTimestamp) return undefined;
  const { pod, clause, sentence, evidence, advice } = jobFailure(
    graph,
    job,
    condition,
  );
  return {
    code: 'job.failed',
    severity: 'warning',
    subject: job,
    chain: [pod].filter(isDefined),
    involves: pods,
    summary: sentences(
      `${titled(job)} failed ${failureReason(job, condition)}${
        clause ? `: ${clause}` : ''
      }.`,
      sentence,
    ),
    evidence: [...evidence, ...conditionFacts(condition)],
    advice: sentences(
      advice,
      'Remove the leftover first, with its pods, or the new Job is refused as `AlreadyExists`.',
    ),
    actions: [
      { action: 'rerun-job', target: job },
      { action: 'purge-job', target: job },
    ],
    since: condition?.lastTransitionTime,
  };
}

/** One finding for a whole streak, which keeps its identity as runs come and go. */
function failedRunsProblem(
  cronJob: CronJob,
  context: RuleContext,
): Problem<Code> | undefined {
  const failures = currentFailuresOf(context.graph, cronJob);
  const latest = failures[0] && failedJobProblem(failures[0], context);
  if (!latest) return undefined;
  const condition = trueCondition(failures[0], 'Failed');
  const { clause, sentence, advice } = jobFailure(
    context.graph,
    failures[0],
    condition,
  );
  const change = changeBehind(failures[0], context);
  const streak =
    failures.length > 1
      ? `The last ${failures.length} runs`
      : 'The last finished run';
  return {
    ...latest,
    subject: cronJob,
    chain: [latest.subject, ...(latest.chain ?? [])],
    involves: [...failures, ...(latest.involves ?? [])],
    summary: sentences(
      `${streak} of ${named(cronJob)} failed${clause ? `: ${clause}` : ''}.`,
      `${titled(failures[0])} failed ${failureReason(failures[0], condition)}.`,
      sentence,
      change.sentence,
    ),
    evidence: [
      ...(latest.evidence ?? []),
      ...(change.evidence ?? []),
      ...fact(
        'Last success',
        cronJob.status.lastSuccessfulTime ?? 'none recorded',
      ),
    ],
    advice: sentences(advice, 'This clears with the next run that succeeds.'),
    since: trueCondition(failures[failures.length - 1], 'Failed')
      ?.lastTransitionTime,
  };
}

function scheduleKeyOf({ namespace, owners }: Job): string | undefined {
  const name = owners.find(({ kind }) => kind === CronJob.kind)?.name;
  return name && `${namespace}/${name}`;
}

const finishedRuns = defineIndex(
  run =>
    (trueCondition(run, 'Complete') ?? trueCondition(run, 'Failed')) &&
    scheduleKeyOf(run),
  [Job],
);

const lastAmong = oncePer((runs: readonly Job[]) =>
  [...runs].sort(newestFirst).at(0),
);

/** For a run whose CronJob was not read, the other runs tell whether it is only history. */
function hasLaterRun(job: Job, { graph }: RuleContext): boolean {
  const schedule = scheduleKeyOf(job);
  return (
    schedule !== undefined && lastAmong(finishedRuns(graph, schedule)) !== job
  );
}

export const jobFailed = defineRule({
  id: 'job-failed',
  kinds: [Job, CronJob],
  entries,
  check(object, context) {
    if (CronJob.is(object)) return failedRunsProblem(object, context);
    const problem = cronJobOf(context.graph, object)
      ? undefined
      : failedJobProblem(object, context);
    return problem && !hasLaterRun(object, context) ? problem : undefined;
  },
});
