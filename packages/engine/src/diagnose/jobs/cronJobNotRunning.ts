import { titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { trueCondition } from '../../model/util/conditions';
import { isPast, MINUTE, timeOf } from '../../model/util/time';
import { code } from '../../model/util/wording';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';
import { runsOf } from './jobHistory';
import { scheduleOf, unknownZoneOf } from './scheduleOf';
import {
  alwaysReplaced,
  blocked,
  type Context,
  lastStartOf,
  missed,
  refused,
  scheduleEntries,
  scheduleFacts,
  type Trouble,
} from './scheduleTroubles';

const entries = {
  ...scheduleEntries,
  'cron-job.unknown-time-zone': {
    title: 'A CronJob has an unknown time zone',
    meaning: 'Its zone is not in the IANA database, so it starts no runs.',
    causes: ['The name is misspelt.'],
    fix: 'Correct `spec.timeZone`.',
  },
} satisfies Entries;

const START_GRACE = 5 * MINUTE;

function troubleOf(cronJob: CronJob, context: Context): Trouble | undefined {
  const { graph, now, schedule, active } = context;
  const { concurrencyPolicy, editedAt, startingDeadlineSeconds } = cronJob.spec;
  const isBlocking =
    concurrencyPolicy === 'Forbid' &&
    (active.length > 0 ||
      (!graph.wasRead(Job, cronJob.namespace) &&
        cronJob.status.active?.length));
  if (isBlocking)
    return isPast(schedule.runAfter(lastStartOf(cronJob)), now)
      ? blocked(cronJob, context)
      : undefined;

  // Runs that fell due while it was suspended, or while Forbid held them back, were skipped on purpose.
  const [newest] = runsOf(graph, cronJob);
  const heldUntil =
    concurrencyPolicy === 'Forbid'
      ? [
          cronJob.status.lastSuccessfulTime,
          newest && trueCondition(newest, 'Failed')?.lastTransitionTime,
        ]
      : [];
  const excused = Math.max(...[editedAt, ...heldUntil].map(timeOf));
  const due = schedule.runAfter(
    Math.max(
      lastStartOf(cronJob),
      startingDeadlineSeconds === undefined ? 0 : excused,
    ),
  );
  if (isPast(Math.max(due, excused) + START_GRACE, now))
    return refused(cronJob, context) ?? missed(cronJob, due, context);
  return (
    (isPast(due, now) ? refused(cronJob, context) : undefined) ??
    alwaysReplaced(cronJob, context)
  );
}

export const cronJobNotRunning = defineRule({
  id: 'cron-job-not-running',
  kinds: [CronJob],
  entries,
  check(cronJob, context) {
    if (cronJob.spec.suspend || cronJob.deletionTimestamp) return undefined;
    const zone = unknownZoneOf(cronJob);
    if (zone) {
      return {
        code: 'cron-job.unknown-time-zone',
        severity: 'warning',
        subject: cronJob,
        summary: `${titled(cronJob)} starts no runs: its time zone ${code(
          zone,
        )} is unknown.`,
        advice:
          'Set `spec.timeZone` to a name from the IANA database, such as `Europe/Berlin`.',
      };
    }
    if (!lastStartOf(cronJob)) return undefined;
    const schedule = scheduleOf(cronJob);
    // A run that was started by hand is not in `status.active`, and blocks nothing.
    const active = runsOf(context.graph, cronJob).filter(
      run =>
        !classifyJob(run, [], context.now).terminal &&
        run.annotations['cronjob.kubernetes.io/instantiate'] !== 'manual',
    );
    const trouble = troubleOf(cronJob, { ...context, schedule, active });
    return (
      trouble && {
        severity: 'warning',
        ...trouble,
        subject: cronJob,
        evidence: [
          ...(trouble.evidence ?? []),
          ...scheduleFacts(cronJob, schedule),
        ],
      }
    );
  },
});
