import { alarmsOf, onlyAlarmOf } from '../../__testUtils__/diagnose';
import {
  annotated,
  appliedBy,
  changed,
  event,
  job,
  jobComplete,
  jobFailedWith,
  kustomization,
  minutesAgo,
  ownedBy,
  pod,
  trackedBy,
  waiting,
} from '../../__testUtils__/objects';
import {
  active,
  hourly,
  runOf,
  withPodSpec,
} from '../../__testUtils__/workloads';

const late = { lastScheduleTime: minutesAgo(180) };
const forbid = hourly({ concurrencyPolicy: 'Forbid' }, late);
const replace = hourly({ concurrencyPolicy: 'Replace' });
const oldImage = { containers: [{ name: 'main', image: 'app:typo' }] };
const oldRun = runOf(forbid, 180, active, withPodSpec(oldImage));
const flux = kustomization('apps');
const withTtl = job('seed', jobComplete, {
  spec: { ttlSecondsAfterFinished: 5 },
});
const withDeadline = hourly({ startingDeadlineSeconds: 60 }, late);

describe('recurring Jobs', () => {
  it.each([
    [
      'job.failed',
      /last 2 runs/,
      [hourly(), [60, 120].map(age => runOf(hourly(), age, jobFailedWith()))],
    ],
    ['cron-job.missed-run', /10:00:00Z.*UTC \(assumed\)/, [hourly({}, late)]],
    ['cron-job.missed-run', /within 60 seconds/, [withDeadline]],
    [
      'cron-job.unknown-time-zone',
      /Mars\/Base/,
      [hourly({ timeZone: 'Mars/Base' })],
    ],
    [
      'cron-job.job-not-created',
      /quota `jobs`/,
      [
        hourly({}, late),
        event(hourly(), 'FailedCreate', 'exceeded quota: jobs, used: 5'),
      ],
    ],
    [
      'cron-job.always-replaced',
      /none finishes/,
      [replace, runOf(replace, 0, active)],
    ],
    [
      'pod.image-pull',
      /app:typo[^]*Forbid[^]*keeps the old template/,
      [
        forbid,
        oldRun,
        pod(
          'p',
          ownedBy(oldRun),
          { spec: oldImage },
          waiting('ImagePullBackOff'),
        ),
      ],
    ],
    [
      'job.rerun-by-gitops',
      /Kustomization `apps`/,
      [flux, changed(withTtl, appliedBy(flux))],
    ],
  ])('gives %s with %s', (code, words, objects) => {
    expect(onlyAlarmOf(objects)).toMatchObject({
      code,
      text: expect.stringMatching(words),
    });
  });

  it.each([
    ['a suspended CronJob', hourly({ suspend: true }, late)],
    [
      'one that was just resumed',
      changed(withDeadline, {
        metadata: { managedFields: [{ time: minutesAgo(2) }] },
      }),
    ],
    [
      'one that may have been resumed',
      changed(withDeadline, { metadata: { generation: 3 } }),
    ],
    [
      'a hook with a TTL',
      changed(
        trackedBy('shop', withTtl),
        annotated({ 'argocd.argoproj.io/hook': 'Sync' }),
      ),
    ],
  ])('is quiet about %s', (_, object) => {
    expect(
      alarmsOf([object]).filter(({ code }) => code.includes('job.')),
    ).toEqual([]);
  });
});
