import fc from 'fast-check';
import { findingsOf, onlyAlarmOf } from '../../__testUtils__/diagnose';
import { box } from '../../__testUtils__/gitOpsObjects';
import {
  appliedBy,
  builder,
  changed,
  condition,
  crashing,
  daemonSet,
  deployment,
  helmRelease,
  job,
  jobFailedWith,
  labelled,
  minutesAgo,
  ownedBy,
  pod,
  statefulSet,
  withConditions,
} from '../../__testUtils__/objects';
import { inPhase, rollout, stating } from '../../__testUtils__/operators';
import {
  app,
  revisionOf,
  running,
  selecting,
  serviceFor,
} from '../../__testUtils__/serving';
import {
  active,
  createdAgo,
  hourly,
  runOf,
  succeededAgo,
  withPodSpec,
} from '../../__testUtils__/workloads';

const down = crashing();
const withPods = (owner, ...pods) => [
  owner,
  ...pods.map((change, index) =>
    pod(`${owner.metadata.name}-${index}`, ownedBy(owner), change),
  ),
];
/** The first revision serves, and the second crashes. */
const upgrade = (before, after, owner = deployment('web')) => [
  owner,
  ...revisionOf(owner, 1, { spec: before }),
  ...revisionOf(owner, 2, { spec: after, pods: [down], minutes: 30 }),
];
const v2 = running({ image: 'registry.test/app:2' });

describe('severity', () => {
  const two = ready => ({
    spec: { replicas: 2 },
    status: {
      replicas: 2,
      readyReplicas: ready,
      desiredNumberScheduled: 2,
      numberReady: ready,
    },
  });

  it.each([
    ['Deployment', (...pods) => app('web', { pods })],
    ['StatefulSet', (...pods) => withPods(statefulSet('web', two(0)), ...pods)],
    ['DaemonSet', (...pods) => withPods(daemonSet('web', two(0)), ...pods)],
    ['Box', (...pods) => withPods(box('web'), ...pods)],
  ])('of a %s is critical once no pod is ready', (kind, build) => {
    expect(onlyAlarmOf(build(down, {}))).toMatchObject({
      severity: 'warning',
      summary: expect.stringMatching(/other pods are ready.*still served\.$/),
    });
    expect(findingsOf(build(down, down))[0]).toMatchObject({
      severity: 'critical',
      summary: expect.stringContaining(`Nothing serves: ${kind} \`web\``),
    });
  });

  it.each([deployment('web'), rollout('web', inPhase('Progressing'))])(
    'of a $kind is a warning while the old revision serves',
    owner => {
      expect(onlyAlarmOf(upgrade(running(), v2, owner))).toMatchObject({
        severity: 'warning',
        summary: expect.stringMatching(
          /The previous revision still runs, so users are still served\.$/,
        ),
      });
    },
  );

  it.each([
    ['warning', [{}]],
    ['critical', []],
  ])('of an aborted Rollout is %s with the pods %j', (severity, pods) => {
    const owner = rollout(
      'web',
      stating('Progressing', 'False', 'RolloutAborted'),
    );
    expect(onlyAlarmOf([owner, revisionOf(owner, 1, { pods })]).severity).toBe(
      severity,
    );
  });

  it.each([
    ['warning', { tier: 'front' }],
    ['critical', { app: 'next' }],
  ])('of a canary is %s behind a Service for %j', (severity, selector) => {
    const front = (name, pods) =>
      app(name, { pods, labels: { app: name, tier: 'front' } });
    expect(
      onlyAlarmOf([
        front('web', [{}]),
        front('next', [down]),
        serviceFor('front', selecting(selector)),
      ]).severity,
    ).toBe(severity);
  });

  it('is critical for a pod that is ready only for the seconds before a crash', () => {
    const [status] = down.status.containerStatuses;
    const justUp = changed(stating('Ready', 'True'), {
      status: {
        containerStatuses: [
          {
            ...status,
            ready: true,
            state: { running: { startedAt: minutesAgo(0.1) } },
            lastState: {
              terminated: {
                exitCode: 1,
                startedAt: minutesAgo(0.7),
                finishedAt: minutesAgo(0.5),
              },
            },
          },
        ],
      },
    });
    expect(onlyAlarmOf(app('web', { pods: [justUp] })).severity).toBe(
      'critical',
    );
  });

  it('trusts the status for pods that were not read', () => {
    expect(
      onlyAlarmOf(withPods(statefulSet('web', two(1)), down)).severity,
    ).toBe('warning');
  });

  it.each([
    ['a Job', withPods(job('once', active), down)],
    ['a bare pod', [pod('probe', down)]],
  ])('of %s says nothing of users', (_, raws) => {
    const { severity, summary } = onlyAlarmOf(raws);
    expect(severity).toBe('warning');
    expect(summary).not.toMatch(/serve/);
  });

  it('of a bare pod is critical behind a Service', () => {
    const only = pod('web', labelled({ app: 'web' }), down);
    expect(onlyAlarmOf([only, serviceFor('web')]).severity).toBe('critical');
  });

  it.each([
    ['warning', 'serves', [{}], 'deployed', /users are still served/],
    ['critical', 'is down', [down], 'deployed', /Nothing serves/],
    ['warning', 'serves unrecorded', [{}], 'failed', /users are still served/],
    ['warning', 'is at zero', [], 'deployed', /has stopped\.$/],
    ['critical', 'never ran', [], 'failed', /has stopped\.$/],
  ])(
    'of a failed release is %s if its workload %s',
    (severity, _, pods, earlier, words) => {
      const release = helmRelease(
        'web',
        withConditions(
          condition('Ready', 'False', 'UpgradeFailed'),
          condition('Stalled', 'True', 'RetriesExceeded'),
        ),
        {
          status: {
            lastAttemptedReleaseAction: 'upgrade',
            history: [
              { version: 2, status: 'failed' },
              { version: 1, status: earlier },
            ],
          },
        },
      );
      expect(
        onlyAlarmOf([release, app('web', { pods }, appliedBy(release))]),
      ).toMatchObject({ severity, summary: expect.stringMatching(words) });
    },
  );
});

describe('what changed', () => {
  const env = variables => ({
    env: Object.entries(variables).map(([name, value]) => ({ name, value })),
  });
  const memory = amount => ({ resources: { limits: { memory: amount } } });
  const probing = path => ({ livenessProbe: { httpGet: { port: 80, path } } });
  const fromKey = key => ({
    env: [{ name: 'A', valueFrom: { secretKeyRef: { name: 's', key } } }],
  });
  const IMAGE =
    'changes the image from `registry.test/app:1` to `registry.test/app:2`';

  it.each([
    [IMAGE, {}, { image: 'registry.test/app:2' }],
    [
      'changes the memory limit from `1Gi` to `64Mi`',
      memory('1Gi'),
      memory('64Mi'),
    ],
    ['sets the memory limit to `64Mi`', {}, memory('64Mi')],
    ['drops the memory limit', memory('1Gi'), {}],
    ['adds a `livenessProbe`', {}, probing('/up')],
    [
      'changes the path of the `livenessProbe`',
      probing('/up'),
      probing('/ok?key=sesame'),
    ],
    ['adds the variable `B`', env({ A: 'x' }), env({ A: 'x', B: 'y' })],
    ['changes the variable `A`', env({ A: 'x' }), env({ A: 'y' })],
    ['changes the variable `A`', fromKey('old'), fromKey('new')],
    ['drops the variables `A` and `B`', env({ A: 'x', B: 'y' }), {}],
    ['changes the arguments', { args: ['-a'] }, { args: ['-b'] }],
    [
      'sets `securityContext.runAsUser` to `70`',
      {},
      { securityContext: { runAsUser: 70 } },
    ],
  ])('says that it %s', (words, before, after) => {
    const alarm = onlyAlarmOf(upgrade(running(before), running(after)));
    expect(alarm.summary).toContain(
      `Unlike the last good one, this revision ${words}.`,
    );
    expect(alarm.advice).toContain('revert it at its source');
  });

  it('is nothing where variables only moved', () => {
    const [before, after] = [
      { A: 'x', B: 'y' },
      { B: 'y', A: 'x' },
    ].map(variables => running(env(variables)));
    expect(onlyAlarmOf(upgrade(before, after)).text).not.toMatch(
      /Unlike|revert/,
    );
  });

  it('keeps the summary to three, and the evidence whole', () => {
    const after = running({
      image: 'b',
      args: ['-b'],
      ...env({ A: 'x' }),
      ...memory('1Gi'),
    });
    const { summary, text } = onlyAlarmOf(upgrade(running(), after));
    expect(summary).toMatch(/`1Gi`; and more\./);
    expect(text).toMatch(/What changed: .*changes the arguments/);
  });

  it('compares with the revision that serves, past a failed one', () => {
    const owner = deployment('web');
    const { summary } = onlyAlarmOf([
      owner,
      revisionOf(owner, 9),
      revisionOf(owner, 10, { spec: running({ image: 'b' }), pods: [] }),
      revisionOf(owner, 11, { spec: v2, pods: [down] }),
    ]);
    expect(summary).toContain(IMAGE);
  });

  it.each([
    [23, true],
    [25, false],
  ])('suspects a rollout that ended %i hours ago: %s', (hours, isSuspect) => {
    const owner = deployment('web');
    const { summary } = onlyAlarmOf([
      owner,
      revisionOf(owner, 1, { pods: [], minutes: 5000 }),
      revisionOf(owner, 2, { spec: v2, pods: [down], minutes: hours * 60 }),
    ]);
    expect(summary.includes('Unlike the one before')).toBe(isSuspect);
  });

  const recorded = (owner, hash, revision, spec) =>
    builder('apps/v1', 'ControllerRevision')(`db-${hash}`, ownedBy(owner), {
      revision,
      data: { spec: { template: { spec } } },
    });
  const at = hash => labelled({ 'controller-revision-hash': hash });

  it.each([
    [
      'last good one',
      statefulSet('db', { status: { currentRevision: 'db-aaa' } }),
      'db-bbb',
    ],
    ['one before', daemonSet('db'), 'bbb'],
  ])('reads the %s from ControllerRevisions', (which, owner, hash) => {
    const { summary } = onlyAlarmOf([
      withPods(owner, changed(down, at(hash))),
      recorded(owner, 'aaa', 1, running()),
      recorded(owner, 'bbb', 2, v2),
    ]);
    expect(summary).toContain(`Unlike the ${which}, this revision ${IMAGE}.`);
  });

  it('compares pods where revisions were not read, leaving out their claims', () => {
    const disk = claimName => ({
      spec: {
        volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }],
      },
    });
    const { summary } = onlyAlarmOf(
      withPods(
        statefulSet('db'),
        changed(at('db-aaa'), { spec: running() }, disk('data-db-0')),
        changed(
          at('db-bbb'),
          { spec: v2 },
          disk('data-db-1'),
          down,
          createdAgo(30),
        ),
      ),
      { unread: ['ControllerRevision', 'PersistentVolumeClaim'] },
    );
    expect(summary).toContain(`this revision ${IMAGE}.`);
  });

  it('compares a failed run with the last that succeeded', () => {
    const failed = runOf(hourly(), 60, withPodSpec(v2), jobFailedWith());
    const good = runOf(
      hourly(),
      120,
      withPodSpec(running()),
      succeededAgo(119),
    );
    expect(onlyAlarmOf([hourly(), good, failed]).summary).toContain(IMAGE);
    expect(onlyAlarmOf([hourly(), failed]).summary).not.toContain('Unlike');
  });

  it('never shows a value or an argument', () => {
    const value = fc
      .tuple(
        fc.constantFrom('', '--flag=', 'a=b\n', 'PORT=', '{"key": "', ' '),
        fc.stringMatching(/^[a-z0-9]{1,12}$/),
      )
      .map(([prefix, text]) => `${prefix}zqz${text}`);
    const words = fc.array(value, { maxLength: 3 });
    const settings = fc.record({
      env: fc
        .dictionary(fc.constantFrom('MODE', 'DB_URL', 'PORT', 'TOKEN'), value)
        .map(variables => env(variables).env),
      command: words,
      args: words,
      livenessProbe: words.map(command => ({ exec: { command } })),
      readinessProbe: value.map(query => ({ httpGet: { path: `/?${query}` } })),
    });
    fc.assert(
      fc.property(settings, settings, (before, after) => {
        const findings = findingsOf(
          upgrade(running(before), running({ ...after, image: 'b' })),
        );
        expect(findings[0].text).toContain('this revision changes');
        expect(JSON.stringify(findings)).not.toContain('zqz');
      }),
      { seed: 20300305, numRuns: 60 },
    );
  });
});
