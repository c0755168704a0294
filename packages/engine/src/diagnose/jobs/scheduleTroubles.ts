import type { RuleContext } from '../../cluster/graph/RuleContext';
import { named, titled } from '../../cluster/kinds/named';
import type { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { trueCondition } from '../../model/util/conditions';
import { HOUR, isPast, isYounger, MINUTE, timeOf } from '../../model/util/time';
import { code, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { standingRefusalOf } from '../workloads/noPodCreated';
import { refusalIn } from '../workloads/whyRefused';
import { currentFailuresOf, runsOf } from './jobHistory';
import { longestSuccessOf } from './longestSuccessOf';
import type { Schedule } from './scheduleOf';

export const scheduleEntries = {
  'cron-job.missed-run': {
    title: 'A CronJob missed a run',
    meaning:
      'A run was due more than 5 minutes ago and has not started. Without `spec.timeZone`, UTC is assumed unless the last run shows another offset. This is only information if the CronJob may have been resumed or edited since.',
    causes: [
      'The controller manager was down.',
      '`startingDeadlineSeconds` is too short.',
    ],
    fix: 'Check the controller manager, raise the starting deadline and set `spec.timeZone`. The CronJob need not be recreated.',
  },
  'cron-job.blocked': {
    title: 'A run blocks the ones after it',
    meaning:
      'The concurrency policy is Forbid, and one run has gone on for over an hour and twice as long as earlier runs. It has made the CronJob skip 3 runs, or has lasted a day. If that run has a finding of its own, this is reported as part of it.',
    causes: ['The run hangs or never started.'],
    fix: 'Find out why the run does not end, then delete its Job. The next may start at once.',
  },
  'cron-job.always-replaced': {
    title: 'Every run is replaced before it ends',
    meaning:
      'The concurrency policy is Replace, and at least 3 runs in a row were replaced before they could succeed or fail.',
    causes: ['The work takes longer than the interval.'],
    fix: 'Speed the work up, run it less often, or use Forbid.',
  },
  'cron-job.job-not-created': {
    title: 'A CronJob cannot create its Job',
    meaning:
      'A run is due, and the API server has refused its Job for a minute.',
    causes: [
      'A quota on Jobs is used up.',
      'An admission webhook denies it or is down.',
    ],
    fix: 'Fix the reason for the refusal. The controller then tries again by itself.',
  },
} satisfies Entries;
type Code = keyof typeof scheduleEntries;

/** Forbid may skip a few runs, and Replace may cut a few short, by design. */
const RUNS_LOST = 3;
const BLOCKING_GRACE = HOUR;
const LONGEST_BLOCK = 24 * HOUR;

export type Trouble = Omit<Problem<Code>, 'subject' | 'severity'> &
  Partial<Pick<Problem<Code>, 'severity'>>;
export type Context = RuleContext & { schedule: Schedule; active: Job[] };

export function lastStartOf({ status, creationTimestamp }: CronJob): number {
  return timeOf(status.lastScheduleTime ?? creationTimestamp);
}

export function scheduleFacts(
  { spec, status }: CronJob,
  { zone, zoneSource }: Schedule,
) {
  const notes = {
    stated: '',
    assumed: ' (assumed, since spec.timeZone is not set)',
    inferred: ' (assumed from the last start, since spec.timeZone is not set)',
  };
  return [
    ...fact('Schedule', spec.schedule),
    ...fact('Time zone', `${zone}${notes[zoneSource]}`),
    ...fact('Last start', status.lastScheduleTime ?? 'never'),
    ...fact('Last success', status.lastSuccessfulTime ?? 'none recorded'),
  ];
}

export function refused(
  cronJob: CronJob,
  { graph, now }: Context,
): Trouble | undefined {
  const said = standingRefusalOf(graph, cronJob, lastStartOf(cronJob));
  const refusal =
    said?.message &&
    !said.message.includes('already exists') &&
    refusalIn({ graph, namespace: cronJob.namespace }, said.message);
  if (!refusal || isYounger(said.since, MINUTE, now)) return undefined;
  const { clause, ...rest } = refusal;
  return {
    ...rest,
    code: 'cron-job.job-not-created',
    summary: `${titled(cronJob)} cannot create its Job: ${clause}.`,
    evidence: fact('FailedCreate', said.message),
    since: said.since,
  };
}

export function blocked(
  cronJob: CronJob,
  { graph, now, schedule, active }: Context,
): Trouble {
  const start = lastStartOf(cronJob);
  const blockedSince = Math.max(
    start,
    timeOf(cronJob.status.lastSuccessfulTime),
  );
  const isLong = isPast(
    blockedSince +
      Math.max(BLOCKING_GRACE, 2 * (longestSuccessOf(graph, cronJob) ?? 0)),
    now,
  );
  const hasLostMany =
    isPast(schedule.runAfter(start, RUNS_LOST), now) ||
    isPast(blockedSince + LONGEST_BLOCK, now);
  const name = active[0]?.name ?? cronJob.status.active?.[0]?.name ?? '';
  return {
    code: 'cron-job.blocked',
    role: isLong && hasLostMany ? 'symptom' : 'echo',
    chain: active.slice(0, 1),
    waitsOn: active,
    summary: `${titled(cronJob)} starts no new run: ${named({
      kind: Job.kind,
      name,
    })} is still active and blocks them under ${code(
      'concurrencyPolicy: Forbid',
    )}.`,
    advice:
      'Find out why that run does not end, then delete its Job; the next run may start at once. `activeDeadlineSeconds` would bound it.',
  };
}

export function missed(
  cronJob: CronJob,
  due: number,
  { graph, schedule }: Context,
): Trouble {
  const { startingDeadlineSeconds: deadline, editedAt } = cronJob.spec;
  const event = graph
    .eventsOf(cronJob)
    .find(
      ({ spec }) =>
        ['MissSchedule', 'TooManyMissedTimes', 'FailedNeedsStart'].includes(
          spec.reason ?? '',
        ) && timeOf(spec.lastSeen) >= due,
    )?.spec;
  // Without a deadline the controller makes up for a run at once. With one, a resumed or edited CronJob looks the same as a late one.
  const mayBeEdited =
    deadline !== undefined &&
    !editedAt &&
    !event &&
    ((cronJob.generation ?? 1) > 1 || !schedule.fitsLastStart);
  const since = new Date(due).toISOString().replace('.000', '');
  return {
    code: 'cron-job.missed-run',
    severity: mayBeEdited ? 'info' : 'warning',
    summary: sentences(
      `${titled(
        cronJob,
      )} missed the run that was due by ${since}, on the schedule ${code(
        cronJob.spec.schedule ?? '',
      )} in ${schedule.zone}${
        schedule.zoneSource === 'stated' ? '' : ' (assumed)'
      }, and has not started one since.`,
      mayBeEdited && 'It may only have been resumed or edited after that.',
    ),
    evidence: [
      ...fact('startingDeadlineSeconds', deadline),
      ...fact(event?.reason ?? '', event?.message),
    ],
    advice: sentences(
      event?.reason === 'FailedNeedsStart' &&
        'This older controller gives up after 100 missed starts: set `startingDeadlineSeconds`.',
      deadline !== undefined &&
        `A run that cannot start within ${deadline} seconds is dropped; raise \`startingDeadlineSeconds\` if that is too tight.`,
      'Check that the controller manager is running and may create Jobs here. The CronJob need not be recreated.',
      schedule.zoneSource !== 'stated' &&
        'Set `spec.timeZone` to be sure of the hour.',
    ),
    since,
  };
}

export function alwaysReplaced(
  cronJob: CronJob,
  { graph, schedule, active }: Context,
): Trouble | undefined {
  const { concurrencyPolicy, editedAt } = cronJob.spec;
  if (
    concurrencyPolicy !== 'Replace' ||
    (active.length === 0 && !cronJob.status.active?.length)
  )
    return undefined;
  const success = runsOf(graph, cronJob).find(run =>
    trueCondition(run, 'Complete'),
  );
  const from = Math.max(
    ...[
      cronJob.status.lastSuccessfulTime,
      success?.creationTimestamp,
      cronJob.creationTimestamp,
      editedAt,
    ].map(timeOf),
  );
  if (schedule.runAfter(from, RUNS_LOST + 1) > lastStartOf(cronJob))
    return undefined;
  const deletions = graph
    .eventsOf(cronJob)
    .filter(
      ({ spec }) =>
        spec.reason === 'SuccessfulDelete' && timeOf(spec.lastSeen) > from,
    );
  // The gap since the last success may have been a suspension.
  if (deletions.length === 0 && !editedAt && (cronJob.generation ?? 1) > 1)
    return undefined;
  const [failure] = currentFailuresOf(graph, cronJob);
  if (
    failure &&
    schedule.runAfter(timeOf(failure.creationTimestamp), RUNS_LOST) >
      lastStartOf(cronJob)
  )
    return undefined;
  return {
    code: 'cron-job.always-replaced',
    chain: active.slice(0, 1),
    waitsOn: active,
    summary: `${titled(
      cronJob,
    )} keeps starting runs, but none finishes: under ${code(
      'concurrencyPolicy: Replace',
    )} each is deleted when the next is due, which leaves no failed Job.`,
    evidence: fact('SuccessfulDelete', deletions[0]?.spec.message),
    advice:
      'Make the work faster or the schedule less frequent, or use `Forbid` so that a run may finish.',
    since: cronJob.status.lastSuccessfulTime ?? cronJob.creationTimestamp,
  };
}
