import { mockCredentials } from '@backstage/backend-test-utils';
import { kinds, waitFor } from 'reconciliation-health-lab';
import {
  annotate,
  claim,
  finishedJob,
  mounting,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import { decisions } from '../__testUtils__/permissionFeatures';
import { assertAsSpecified } from '../__testUtils__/startBackend';
import { readStandings } from '../database/readStandings';
import { WatchedLab } from '../incidents/__testUtils__/WatchedLab';
import { codesOf, kept, ORDERS } from './__testUtils__/ActingLab';
import { cronJob, volumeOf } from './__testUtils__/applications';
import { claimIn } from './__testUtils__/releases';
import {
  BAD_IMAGE,
  daemonSetKind,
  imageOf,
  statefulSetKind,
  untilRunning,
  web,
  webIn,
} from './__testUtils__/rollouts';

jest.setTimeout(600_000);

const names = [
  'restarted',
  'unrestartable',
  'recreated',
  'stopping',
  'stateful',
  'daemons',
  'fresh',
  'overtaken',
  'evicted',
  'budgeted',
  'scratch',
  'disposable',
  'held',
  'logged',
  'scheduled',
  'expiring',
  'vanishing',
  'unplaced',
];

const rig = new WatchedLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['argo', 'flux', 'metrics', 'platform'] });
  lab = rig.lab;
  await lab.apply(names.map(name => ownedNamespace(name)));
  await rig.watch(Object.fromEntries(names.map(name => [name, 'team-a'])), {
    schedule: { frequency: { seconds: 5 } },
    links: [
      {
        title: 'Dashboard',
        url: 'https://graphs.example.com/{cluster}?pod={name}',
        kinds: ['Pod'],
      },
    ],
  });
});

afterAll(() => rig.stop());

const plan = (name, action, ref = webIn(name)) =>
  rig.owner.plan(name, action, targetOf(ref));
const run = async (name, action, ref?, state = 'succeeded') =>
  rig.endsAs(state, rig.confirm(await plan(name, action, ref)));
const uidsOf = pods => pods.map(({ metadata }) => metadata.uid);
const podRef = ({ metadata: { namespace, name } }) => ({
  ...kinds.pod,
  namespace,
  name,
});
const pathOf = (name, rest) => `/entities/component/default/${name}/${rest}`;

async function objectsOf(name) {
  const { clusters } = assertAsSpecified(
    'EntityObjects',
    await rig.json(pathOf(name, 'objects')),
  );
  return clusters[0]?.objects ?? [];
}

/** Until a scan has seen the workload's newest revision do so. */
function untilSeen(name, standing, revisions, kind = 'Deployment') {
  return rig.eventually(`${name} to be seen ${standing}`, async () => {
    const seen = Object.values(
      (await readStandings(rig.db, 'lab', {
        kind,
        namespace: name,
        name: 'web',
      })) ?? {},
    );
    return seen.length === revisions && seen.at(-1) === standing;
  });
}

function offersOf(name, code) {
  return rig.eventually(`${name} to have ${code}`, async () => {
    const { findings } = await rig.json(pathOf(name, 'health'));
    return findings
      .find(finding => finding.code === code)
      ?.actions.map(({ action, target }) => `${action} ${target.name}`);
  });
}

async function runWithEphemeralData(name) {
  const ephemeral = {
    volumeClaimTemplate: { spec: claim(name, 'unused').spec },
  };
  await lab.apply(
    web(name, 1, {
      ...mounting('unused'),
      pod: { volumes: [{ name: 'data', ephemeral }] },
    }),
  );
  const [pod] = await untilRunning(lab, name, 1);
  const claimName = `${pod.metadata.name}-data`;
  return { pod, claimName, volume: await rig.putFile(name, claimName) };
}

describe('restart', () => {
  it.concurrent(
    'waits while the old pod of a Recreate Deployment stops',
    async () => {
      const name = 'stopping';
      await lab.apply(
        web(name, 1, {
          strategy: { type: 'Recreate' },
          script: { 'never-terminate': true },
        }),
      );
      const [pod] = await untilRunning(lab, name, 1);
      const started = await rig.confirm(await plan(name, 'restart'));
      await rig.until(started, ({ steps }) =>
        steps.some(({ detail }) => detail === 'Its old pods are stopping.'),
      );

      await annotate(lab, podRef(pod), {
        'lab.reconciliation-health/never-terminate': null,
      });

      expect((await rig.endsAs('succeeded', started)).outcome).toContain(
        'runs revision 2',
      );
    },
  );

  it.concurrent(
    'replaces every pod after a click, and follows them until they are ready',
    async () => {
      await lab.apply(
        web('restarted', 1, {
          replicas: 2,
          pod: { volumes: [{ name: 'cache', emptyDir: {} }] },
        }),
      );
      const before = await untilRunning(lab, 'restarted', 1, 1);

      const shown = await plan('restarted', 'restart');
      expect(shown).toMatchObject({
        confirmsByClick: true,
        removes: [],
        mayRemove: [],
      });
      expect(codesOf(shown.warnings)).toEqual(['loses-empty-dir']);
      await expect(
        rig.owner.confirm(shown, { confirmation: 'another' }),
      ).rejects.toMatchObject({ statusCode: 400 });
      const { outcome } = await rig.endsAs(
        'succeeded',
        rig.owner.confirm(shown, { confirmation: undefined }),
      );

      expect(outcome).toBe(
        'Deployment `web` runs revision 2, with 2 of 2 pods new and ready.',
      );
      const after = await untilRunning(lab, 'restarted', 1, 1);
      expect(uidsOf(after).filter(uid => uidsOf(before).includes(uid))).toEqual(
        [],
      );
      const { items } = assertAsSpecified(
        'ChangeList',
        await rig.json(pathOf('restarted', 'changes')),
      );
      expect(items.map(({ summary }) => summary).sort()).toEqual([
        'Deployment `web` began the rollout of revision 1.',
        'Deployment `web` was restarted, as revision 2.',
      ]);
    },
  );

  it.concurrent(
    'is refused to an outsider, and for a workload that is paused, until that is resumed',
    async () => {
      await lab.apply(web('unrestartable', 1));
      await untilRunning(lab, 'unrestartable', 1);
      await lab.apply(web('unrestartable', 2, { paused: true }));

      for (const action of ['restart', 'rollback', 'resume'])
        await expect(
          rig.backend
            .as('outsider')
            .plan('unrestartable', action, targetOf(webIn('unrestartable'))),
        ).rejects.toMatchObject({
          statusCode: 403,
          cause: {
            message: expect.stringContaining(
              'Ask `group:default/team-a` to do it',
            ),
          },
        });
      expect(
        codesOf((await plan('unrestartable', 'restart')).blockers),
      ).toEqual(['not-applicable']);
      expect(rig.writesTo('/unrestartable/')).toEqual([]);

      const { changes } = await run('unrestartable', 'resume');
      expect(changes.differences).toEqual([
        'changes the image from `registry.example.com/web:1` to `registry.example.com/web:2`',
      ]);
      await untilRunning(lab, 'unrestartable', 2);
    },
  );

  it.concurrent(
    'keeps the data of a claim that goes with its pod',
    async () => {
      const { claimName, volume } = await runWithEphemeralData('scratch');

      const shown = await plan('scratch', 'restart');
      expect(shown.confirmsByClick).toBeUndefined();
      await rig.endsAs('succeeded', rig.confirm(shown));

      await rig.untilGone(claimIn('scratch', claimName));
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent(
    'is refused, like any replacement of a pod, where that would free a claim that is being deleted',
    async () => {
      await lab.apply([
        claim('held', 'data'),
        web('held', 1, mounting('data')),
      ]);
      const [pod] = await untilRunning(lab, 'held', 1);
      await lab.delete(claimIn('held'));

      expect(codesOf((await plan('held', 'restart')).blockers)).toContain(
        'frees-claim',
      );
      expect(
        codesOf((await plan('held', 'delete-pod', podRef(pod))).blockers),
      ).toContain('frees-claim');
    },
  );
});

describe('rollback', () => {
  it.concurrent(
    'goes past a revision that failed, to one of which no pod is left, and never shows a value',
    async () => {
      const name = 'recreated';
      const withKey = value => ({
        strategy: { type: 'Recreate' },
        container: { env: [{ name: 'MODE', value }] },
      });
      await lab.apply(web(name, 1, withKey('first-value')));
      await untilSeen(name, 'well', 1);
      await lab.apply(web(name, BAD_IMAGE, withKey('first-value')));
      await untilSeen(name, 'unwell', 2);
      await lab.apply(
        web(name, 3, {
          ...withKey('second-value'),
          script: { 'exit-code': 1 },
        }),
      );
      expect(await offersOf(name, 'pod.crash-loop')).toEqual(['rollback web']);

      const shown = await plan(name, 'rollback');
      expect(shown.changes).toEqual({
        summary: expect.stringContaining(
          'from revision 3 back to revision 1, the last one that was healthy',
        ),
        differences: [
          'changes the image from `registry.example.com/web:3` to `registry.example.com/web:1`',
          'changes the variable `MODE`',
          'drops the pod annotation `lab.reconciliation-health/exit-code`',
        ],
      });
      const operation = await rig.endsAs('succeeded', rig.confirm(shown));

      const [pod] = await untilRunning(lab, name, 1);
      expect(pod.spec.containers[0].env).toEqual([
        { name: 'MODE', value: 'first-value' },
      ]);
      await rig.eventually('the incidents to end', async () =>
        (
          await rig.incidentsOf(name)
        ).every(({ ending }) => ending === 'recovered'),
      );
      const changes = await rig.text(pathOf(name, 'changes'));
      expect(changes).toContain(
        'went back to an earlier template, as revision 4',
      );
      const stored = await Promise.all(
        ['operations', 'plans', 'deliveries', 'object_trees'].map(table =>
          rig.db(table),
        ),
      );
      expect(JSON.stringify([shown, operation, changes, stored])).not.toMatch(
        /first-value|second-value/,
      );
      expect(
        rig.notifications.filter(({ title }) =>
          /Roll back.*held up/.test(title),
        ),
      ).toEqual([]);
    },
  );

  it.concurrent(
    'evicts the pod that a StatefulSet would wait for, and its claim keeps its data',
    async () => {
      const name = 'stateful';
      const options = {
        kind: statefulSetKind,
        replicas: 2,
        container: mounting('data').container,
        volumeClaimTemplates: [
          { metadata: { name: 'data' }, spec: claim(name, 'data').spec },
        ],
      };
      await lab.apply(web(name, 1, options));
      await untilRunning(lab, name, 1, 1);
      const volume = await rig.putFile(name, 'data-web-1');
      await lab.apply(web(name, BAD_IMAGE, options));
      await untilRunning(lab, name, 1, BAD_IMAGE);

      await run(name, 'rollback', webIn(name, statefulSetKind));

      await untilRunning(lab, name, 1, 1);
      expect(await volumeOf(lab, name, 'data-web-1')).toBe(volume);
      expect((await rig.dataOn(volume)).file).toBe(ORDERS);
    },
  );

  it.concurrent('takes a DaemonSet back', async () => {
    await lab.apply(web('daemons', 1, { kind: daemonSetKind }));
    await untilRunning(lab, 'daemons', 1, 1, 1);
    await lab.apply(web('daemons', BAD_IMAGE, { kind: daemonSetKind }));
    await untilRunning(lab, 'daemons', 1, 1, BAD_IMAGE);

    const { outcome } = await run(
      'daemons',
      'rollback',
      webIn('daemons', daemonSetKind),
    );

    expect(outcome).toBe(
      'DaemonSet `web` runs revision 3, with 3 of 3 pods new and ready.',
    );
    await untilRunning(lab, 'daemons', 1, 1, 1);
  });

  it.concurrent(
    'is refused without an earlier revision, and where that needs what has gone',
    async () => {
      const settings = {
        ...kinds.configMap,
        namespace: 'fresh',
        name: 'settings-1',
      };
      await lab.apply([
        {
          ...kinds.configMap,
          metadata: { namespace: 'fresh', name: settings.name },
        },
        web('fresh', 1, {
          container: { envFrom: [{ configMapRef: { name: settings.name } }] },
        }),
      ]);
      await untilSeen('fresh', 'well', 1);
      expect(codesOf((await plan('fresh', 'rollback')).blockers)).toEqual([
        'no-good-revision',
      ]);

      await lab.apply(web('fresh', 2));
      await untilRunning(lab, 'fresh', 2);
      await lab.delete(settings);
      expect((await plan('fresh', 'rollback')).blockers).toMatchObject([
        {
          message:
            'Revision 1 needs ConfigMap `settings-1`, which no longer exists.',
        },
      ]);
    },
  );

  it.concurrent(
    'does not overwrite a fix that arrives after the confirmation',
    async () => {
      await lab.apply(web('overtaken', 1));
      await untilRunning(lab, 'overtaken', 1);
      await lab.apply(web('overtaken', BAD_IMAGE));
      await untilRunning(lab, 'overtaken', 1, BAD_IMAGE);

      const started = rig.confirmThen(await plan('overtaken', 'rollback'), () =>
        lab.apply(web('overtaken', 3)),
      );
      const { outcome } = await rig.endsAs('failed', started);

      expect(outcome).toContain(
        'has had another rollout since the plan was made',
      );
      expect(await imageOf(lab, webIn('overtaken'))).toBe(
        'registry.example.com/web:3',
      );
    },
  );
});

describe('delete-pod', () => {
  it.concurrent(
    'keeps the data of a claim that goes with the pod',
    async () => {
      const name = 'disposable';
      const { pod, claimName, volume } = await runWithEphemeralData(name);

      await run(name, 'delete-pod', podRef(pod));

      await rig.untilGone(claimIn(name, claimName));
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent(
    'is offered for the pod that a StatefulSet keeps on an old template, and cures that',
    async () => {
      const name = 'evicted';
      await lab.apply(
        web(name, 1, {
          kind: statefulSetKind,
          script: {
            'exit-code': 1,
            ready: false,
            'failure-log': 'no such table',
          },
        }),
      );
      await offersOf(name, 'pod.crash-loop');
      await lab.apply(web(name, 2, { kind: statefulSetKind }));
      await rig.eventually(
        'the offer',
        async () =>
          `${await offersOf(name, 'pod.crash-loop')}` === 'delete-pod web-0',
      );

      const shown = await plan(name, 'delete-pod', {
        ...kinds.pod,
        namespace: name,
        name: 'web-0',
      });
      await expect(
        rig.owner.confirm(shown, { confirmation: undefined }),
      ).rejects.toMatchObject({ statusCode: 400 });
      const { outcome, saved } = await rig.endsAs(
        'succeeded',
        rig.confirm(shown),
      );

      expect(outcome).toBe('The new pod `web-0` is ready.');
      expect(saved[0].logs[0].tail).toBe('no such table');
      expect(
        rig
          .writesTo(`/${name}/`)
          .map(({ method, path }) => `${method} ${path}`),
      ).toEqual([`POST /api/v1/namespaces/${name}/pods/web-0/eviction`]);
      await untilRunning(lab, name, 2);
    },
  );

  it.concurrent(
    'keeps to a budget, also to one that comes after the last check',
    async () => {
      const name = 'budgeted';
      const budget = {
        apiVersion: 'policy/v1',
        kind: 'PodDisruptionBudget',
        metadata: { namespace: name, name: 'web' },
        spec: { minAvailable: 1, selector: { matchLabels: { app: 'web' } } },
      };
      await lab.apply(web(name, 1));
      const [pod] = await untilRunning(lab, name, 1);
      rig.before('POST', `/${name}/pods/`, async () => {
        await lab.apply(budget);
        await waitFor(
          'the budget to count',
          async () =>
            (
              await lab.get({ ...budget, ...budget.metadata })
            ).status.currentHealthy,
        );
      });

      const { outcome } = await run(name, 'delete-pod', podRef(pod), 'failed');

      expect(outcome).toContain('disruption budget');
      expect(await rig.liveUidOf(podRef(pod))).toBe(pod.metadata.uid);
      expect(
        codesOf((await plan(name, 'delete-pod', podRef(pod))).blockers),
      ).toEqual(['budget-refuses']);
    },
  );
});

describe('logs and Events', () => {
  it.concurrent(
    'gives an owner the newest lines of both runs, redacted and audited, and nobody else',
    async () => {
      const name = 'logged';
      const filler = Array.from(
        { length: 150 },
        (_, index) => `line ${index} ${'x '.repeat(300)}`,
      );
      const script = {
        'fail-attempts': 1,
        log: [
          ...filler,
          '{"level":"info","msg":"listening","password":"hunter2-in-json"}',
        ].join('\n'),
        'failure-log':
          'connecting to postgres://app:hunter2-in-url@db\npanic: no such table',
      };
      await lab.apply(web(name, 1, { script }));
      const pod = await rig.eventually('a pod that has restarted', async () =>
        (
          await objectsOf(name)
        ).find(({ restarts, ready }) => restarts && ready.count),
      );
      const ask = (what, user, uid = pod.ref.uid, entity = name) =>
        rig.backend.get(
          pathOf(entity, `${what}?cluster=lab&uid=${uid}`),
          mockCredentials.user.header(`user:default/${user}`),
        );
      expect(pod.links).toEqual([
        {
          title: 'Dashboard',
          url: `https://graphs.example.com/lab?pod=${pod.ref.name}`,
        },
      ]);

      const { items } = assertAsSpecified(
        'PodLogs',
        await (await ask('logs', 'owner')).json(),
      );
      expect(items).toMatchObject([
        {
          container: 'web',
          previous: false,
          state: 'It is running.',
          isCut: true,
          tail: expect.stringMatching(
            /^line \d+ .*msg="listening" password=.*$/s,
          ),
        },
        {
          container: 'web',
          previous: true,
          state: 'It exited with code 1.',
          isCut: true,
          tail: expect.stringMatching(/panic: no such table$/),
        },
      ]);
      expect(JSON.stringify(items)).not.toContain('hunter2');
      expect(
        Math.max(...items.map(({ tail }) => tail.length)),
      ).toBeLessThanOrEqual(32 * 1024);
      const events = assertAsSpecified(
        'ObjectEvents',
        await (await ask('events', 'outsider')).json(),
      );
      expect(events.items).toContainEqual(
        expect.objectContaining({ reason: 'Scheduled', warning: false }),
      );

      const refusalOf = async (...request) => {
        const response = await ask(...request);
        return `${response.status} ${(await response.json()).error.message}`;
      };
      decisions['user:default/no-logs'] = ({ name: asked }) => ({
        result: asked.endsWith('logs.read') ? 'DENY' : 'ALLOW',
      });
      expect(await refusalOf('logs', 'outsider')).toMatch(
        /^403 .*reconciliation-health\/owners on Pod\/logged/,
      );
      expect(await refusalOf('logs', 'no-logs')).toMatch(
        /^403 .*reconciliation-health.logs.read/,
      );
      expect(await refusalOf('logs', 'owner', pod.ref.uid, 'held')).toMatch(
        /^404 /,
      );
      expect(await refusalOf('events', 'owner', pod.ref.uid, 'held')).toMatch(
        /^404 /,
      );
      expect(
        rig.backend.audits
          .filter(({ eventId }) => eventId === 'logs-read')
          .map(({ status }) => status),
      ).toEqual(['succeeded', 'failed', 'failed', 'failed']);

      await lab.apply(ownedNamespace(name, 'group:default/team-b'));
      await rig.eventually(
        'the consent to pass on',
        async () => (await ask('logs', 'owner')).status === 403,
      );
      expect((await ask('logs', 'outsider')).status).toBe(200);
    },
  );
});

describe('rerun-job', () => {
  const eventsOf = async ({ id }, namespace) =>
    (await lab.list({ apiVersion: 'v1', kind: 'Event', namespace }))
      .filter(({ metadata }) => metadata.name.endsWith(`${id}-end`))
      .map(({ message }) => message);

  it.concurrent(
    'sees the outcome of a run that its CronJob keeps no history of, and then lets it go',
    async () => {
      const name = 'scheduled';
      const schedule = cronJob(name, 'migrate');
      const [{ metadata }] = await lab.apply({
        ...schedule,
        spec: { ...schedule.spec, successfulJobsHistoryLimit: 0 },
      });
      const ownerReferences = [
        {
          ...kinds.cronJob,
          name: 'migrate',
          uid: metadata.uid,
          controller: true,
        },
      ];
      const ref = await finishedJob(lab, name, 'migrate-1', {
        script: { 'fail-attempts': 1, log: 'migrated' },
        metadata: { ownerReferences },
      });

      const operation = await run(name, 'rerun-job', ref);

      expect(operation.outcome).toBe(
        'Job `migrate-1` succeeded, with exit code 0.',
      );
      expect(operation.saved.map(({ logs }) => logs[0].tail)).toEqual([
        'migrated',
        'migrated',
      ]);
      expect(await eventsOf(operation, name)).toEqual([
        expect.stringContaining(': succeeded.'),
      ]);
      await rig.untilGone(ref);
    },
  );

  it.concurrent(
    'gives the exit code of a run with a TTL, which holds again afterwards',
    async () => {
      const ref = await finishedJob(lab, 'expiring', 'migrate', {
        script: { 'exit-code': 7 },
      });
      await lab.patch(ref, { spec: { ttlSecondsAfterFinished: 3600 } });

      const { outcome } = await run('expiring', 'rerun-job', ref, 'failed');

      expect(outcome).toContain('exited with code 7');
      const created = rig
        .writesTo('/expiring/jobs')
        .find(({ method }) => method === 'POST');
      expect(created.body.spec.ttlSecondsAfterFinished).toBeUndefined();
      const { spec, metadata } = await lab.get(ref);
      expect([
        spec.ttlSecondsAfterFinished,
        metadata.annotations?.['reconciliation-health/operation'],
      ]).toEqual([3600, undefined]);
    },
  );

  /** A Job that has ended, and whose next pod finds no node. */
  async function rerunWithoutNode(name) {
    const node = {
      ...kinds.node,
      name: (await lab.list(kinds.node))[0].metadata.name,
    };
    await lab.patch(node, { metadata: { labels: { [name]: 'yes' } } });
    const ref = await finishedJob(lab, name, 'migrate', {
      pod: { nodeSelector: { [name]: 'yes' } },
    });
    await lab.patch(ref, { spec: { ttlSecondsAfterFinished: 3600 } });
    await lab.patch(node, { metadata: { labels: { [name]: null } } });
    const started = await rig.confirm(await plan(name, 'rerun-job', ref));
    return {
      ref,
      operation: await rig.until(started, ({ steps }) =>
        /nodes are available/.test(steps.at(-1).detail),
      ),
    };
  }

  it.concurrent(
    'says why the pod has not started, and that the Job runs on after a cancel',
    async () => {
      const { ref, operation } = await rerunWithoutNode('unplaced');
      expect(operation.steps.at(-1).detail).toMatch(
        /^The pod of Job `migrate` has not started: “0\/3 nodes are available/,
      );
      expect(operation.ifCancelled).toBe(
        'The new Job `migrate` runs on: cancelling does not stop it.',
      );

      await rig.owner.cancel(operation);

      expect((await rig.endsAs('cancelled', operation)).outcome).toBe(
        `Cancelled by \`user:default/owner\`. ${operation.ifCancelled}`,
      );
      expect((await lab.get(ref)).spec.ttlSecondsAfterFinished).toBe(3600);
    },
  );

  it.concurrent('calls an outcome that nobody saw unknown', async () => {
    const { ref, operation } = await rerunWithoutNode('vanishing');

    await lab.delete(ref, { propagationPolicy: 'Background' });

    expect((await rig.endsAs('unknown', operation)).outcome).toContain(
      'It may have succeeded',
    );
    expect(await eventsOf(operation, 'vanishing')).toEqual([
      expect.stringContaining(': outcome unknown.'),
    ]);
  });
});
