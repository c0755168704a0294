import {
  evaluateObjects,
  findingsOf,
  onlyAlarmOf,
  reportOf,
} from '../__testUtils__/diagnose';
import {
  annotated,
  application,
  condition,
  crashing,
  deployment,
  kustomization,
  labelled,
  minutesAgo,
  NOW,
  ofEntity,
  ownedBy,
  pod,
  statefulSet,
  withConditions,
} from '../__testUtils__/objects';
import { createdAgo } from '../__testUtils__/plainReleases';
import {
  badRollout,
  COMMIT_B,
  revisionOf,
  withPod,
} from '../__testUtils__/revisions';

const offersOf = (raws, options = {}) =>
  findingsOf(raws, options).map(({ code, actions }) => `${code}: ${actions}`);
const notReady = {
  status: {
    conditions: [condition('Ready', 'False')],
    containerStatuses: [
      {
        name: 'main',
        ready: false,
        restartCount: 0,
        state: { running: { startedAt: minutesAgo(59) } },
      },
    ],
  },
};
const web = deployment('web');
const only = revisionOf(web, 1, 'app:1');
const set = statefulSet('db', {
  status: { updateRevision: 'db-new', currentRevision: 'db-old' },
});
const paused = (minutes, more = {}) =>
  annotated({
    'reconciliation-health/pause': JSON.stringify({
      at: minutesAgo(minutes),
      workload: 'Deployment/web',
      revision: COMMIT_B,
      ...more,
    }),
  });
const failing = reason =>
  withConditions(condition('Ready', 'False', reason, 'it went wrong'));

describe('what a finding offers', () => {
  it.each([
    [
      'a rollback after a bad rollout',
      badRollout(),
      'pod.crash-loop: rollback',
    ],
    [
      'nothing for a crash without a change',
      [web, ...withPod(only, crashing())],
      'pod.crash-loop: ',
    ],
    [
      'nothing where the earlier revision crashes too',
      [
        web,
        ...withPod(only, crashing()),
        ...withPod(revisionOf(web, 2, 'app:2'), crashing()),
      ],
      'pod.crash-loop: ',
    ],
    [
      'nothing where only a restart lies between',
      [web, only, ...withPod(revisionOf(web, 2, 'app:1'), crashing())],
      'pod.crash-loop: ',
    ],
    [
      'a restart for pods that hang',
      [web, ...withPod(only, notReady)],
      'pod.not-ready: restart',
    ],
    [
      'to replace one pod whose twin is well',
      [web, ...withPod(only, notReady), pod('twin', ownedBy(only))],
      'pod.not-ready: delete-pod',
    ],
    [
      'to replace a pod that a StatefulSet has left behind',
      [
        set,
        pod(
          'db-0',
          ownedBy(set),
          labelled({ 'controller-revision-hash': 'db-old' }),
          crashing(),
        ),
      ],
      'pod.crash-loop: delete-pod',
    ],
    [
      'another attempt after a refused apply',
      [kustomization('shop', failing('ReconciliationFailed'))],
      'kustomization.apply-failed: reconcile',
    ],
    [
      'none for manifests that do not build',
      [kustomization('shop', failing('BuildFailed'))],
      'kustomization.build-failed: ',
    ],
    [
      'to resume a long suspension',
      [
        kustomization('shop', createdAgo(90_000), {
          spec: { suspend: true },
          status: { conditions: [condition('Ready', 'True', '', '', 90_000)] },
        }),
      ],
      'kustomization.long-suspended: resume',
    ],
  ])('is %s', (_, objects, expected) => {
    expect(offersOf(objects)).toEqual([expected]);
  });

  it('compares with the last revision that scans saw well, not with the one before', () => {
    const second = revisionOf(web, 2, 'app:2');
    const revisions = new Map([
      [
        'deployment/shop/web',
        { [only.metadata.uid]: 'well', [second.metadata.uid]: 'unwell' },
      ],
    ]);
    const { summary } = onlyAlarmOf(
      [web, only, second, ...withPod(revisionOf(web, 3, 'app:3'), crashing())],
      { observations: { revisions } },
    );
    expect(summary).toContain(
      'Unlike the last good one, this revision changes the image from `app:1` to `app:3`',
    );
  });
});

describe('a pause for a rollback', () => {
  const outOfSync = {
    status: { sync: { status: 'OutOfSync', revision: COMMIT_B } },
  };
  const automated = { automated: { selfHeal: true } };

  it.each([
    [
      'is information at first',
      [application('shop', paused(60, automated), outOfSync)],
      ['application.paused info'],
    ],
    [
      'is a warning after a day',
      [kustomization('shop', paused(1500), { spec: { suspend: true } })],
      ['kustomization.paused warning'],
    ],
    [
      'ends when someone turns the sync on by hand',
      [
        application('shop', paused(60, automated), {
          spec: { syncPolicy: automated },
        }),
      ],
      [],
    ],
    [
      'ends when someone resumes by hand',
      [kustomization('shop', paused(60))],
      [],
    ],
    [
      'is not read from a mark that is no JSON',
      [application('shop', annotated({ 'reconciliation-health/pause': '{' }))],
      [],
    ],
  ])('%s', (_, objects, expected) => {
    expect(
      findingsOf(objects).map(({ code, severity }) => `${code} ${severity}`),
    ).toEqual(expected);
  });

  it('offers to resume, says that Git is as it was, and is not healthy', () => {
    const { health, findings } = reportOf(
      [application('shop', ofEntity('shop'), paused(60, automated), outOfSync)],
      { id: 'shop' },
    );
    expect(health).toBe('suspended');
    expect(findings).toMatchObject([
      {
        actions: ['resume'],
        summary: expect.stringContaining(
          'commit `bbbbbbb`, which would undo that',
        ),
      },
    ]);
  });
});

describe('a container that has crashed and is ready again', () => {
  const upFor = (seconds, lastRunSeconds) => ({
    status: {
      containerStatuses: [
        {
          name: 'main',
          ready: true,
          restartCount: 4,
          state: { running: { startedAt: minutesAgo(seconds / 60) } },
          lastState: {
            terminated: {
              exitCode: 1,
              startedAt: minutesAgo((seconds + lastRunSeconds + 1) / 60),
              finishedAt: minutesAgo((seconds + 1) / 60),
            },
          },
        },
      ],
    },
  });
  const crashed = revisionOf(web, 2, 'app:2');

  it('is recovering, with the same id and nothing to do', () => {
    const down = onlyAlarmOf([web, only, ...withPod(crashed, crashing())]);
    const finding = onlyAlarmOf([web, only, ...withPod(crashed, upFor(10, 0))]);

    expect(finding).toMatchObject({
      id: down.id,
      recovering: true,
      severity: 'warning',
      actions: [],
      summary:
        'Deployment `web` is recovering: its container `main` is ready again after 4 restarts.',
      advice: expect.stringMatching(/^There is nothing to do/),
    });
  });

  it.each([
    [
      'it has yet to outlast the run that crashed',
      withPod(crashed, upFor(10, 20)),
    ],
    [
      'another pod still crashes',
      [
        ...withPod(crashed, upFor(10, 0)),
        pod('web-2-b', ownedBy(crashed), crashing()),
      ],
    ],
  ])('keeps crashing while %s', (_, objects) => {
    const { recovering, summary } = onlyAlarmOf([web, ...objects]);
    expect([recovering, summary]).toEqual([
      undefined,
      expect.stringContaining('keeps crashing'),
    ]);
  });

  it.each([
    [1, 2],
    [10, 50],
  ])(
    'has the scanner look again: after %i seconds, in %i more',
    (seconds, more) => {
      expect(
        evaluateObjects([web, ...withPod(crashed, upFor(seconds, 0))])
          .changesAt,
      ).toBe(NOW.getTime() + more * 1000);
    },
  );
});
