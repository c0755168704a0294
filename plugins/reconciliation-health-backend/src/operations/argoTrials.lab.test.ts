// These tests rely on nothing that only the stand-in does, so that they also run against the real Argo CD.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  deployment,
  job,
  kinds,
  podScript,
  waitFor,
} from 'reconciliation-health-lab';
import {
  claim,
  finishedJob,
  mounting,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import {
  ActingLab,
  codesOf,
  isWaitingForGit,
  kept,
  ORDERS,
  PATIENCE_MS,
} from './__testUtils__/ActingLab';
import {
  application,
  deployWithArgo,
  inArgo,
  project,
  teardown,
  untilHealthy,
  volumeOf,
  workloads,
} from './__testUtils__/applications';

jest.setTimeout(600_000);

const PRE_DELETE = 'pre-delete-finalizer.argocd.argoproj.io';

const rig = new ActingLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['flux', 'metrics'] });
  lab = rig.lab;
  // The scan knows only the components that are there when it starts.
  for (const name of ['healthy', 'zombie-app']) await rig.addComponent(name);
  await rig.startBackend({ scan: true });
});
afterAll(() => rig.stop());

const appOf = name => inArgo(kinds.application, name);
const claimIn = (namespace, name = 'data') => ({
  ...kinds.claim,
  namespace,
  name,
});
const namesOf = async (kind, namespace) =>
  (await lab.list({ ...kind, namespace })).map(({ metadata }) => metadata.name);
const annotated = (object, annotations) => ({
  ...object,
  metadata: { ...object.metadata, annotations },
});
const asHook = (object, type) =>
  annotated(object, { 'argocd.argoproj.io/hook': type });

async function succeed(started) {
  const operation = await rig.endsAs('succeeded', started);
  expect(operation.outcome).not.toMatch(/While waiting/);
  return operation;
}

/** The claim is in the wave that a cascade deletes first, so a pod that holds it halts the rest. */
function haltable(name) {
  return [
    deployment(name, 'web'),
    annotated(claim(name, 'data'), { 'argocd.argoproj.io/sync-wave': '1' }),
  ];
}

/** A pipeline's Job, which Argo CD does not know, leaves a file and a finished pod on the claim. Gives the volume. */
async function train(name) {
  await finishedJob(lab, name, 'train', {
    ...mounting('data'),
    script: { 'write-file': `/data/orders.txt=${ORDERS}` },
  });
  return volumeOf(lab, name);
}

/** Copies the file to its log, so it succeeds only with its account and the claim. */
function backup(name, script = {}) {
  const { container, pod } = mounting('data');
  const hook = job(name, 'backup', {
    annotations: podScript({ 'read-file': '/data/orders.txt', ...script }),
    container,
    pod: { ...pod, serviceAccountName: 'backup' },
  });
  return [
    { ...kinds.serviceAccount, metadata: { namespace: name, name: 'backup' } },
    asHook(hook, 'PreDelete'),
  ];
}

const backupLogOf = ({ saved }) =>
  saved.find(({ ref }) => ref.name === 'backup')?.logs[0].tail;

async function expectFinalized(name, volume) {
  expect(await namesOf(kinds.deployment, name)).toEqual([]);
  expect(await namesOf(kinds.claim, name)).toEqual([]);
  const { claimRef } = await rig.specOf(volume);
  expect([claimRef.name, claimRef.uid]).toEqual(['data', undefined]);
  const operation = await succeed(rig.start(name, 'finalize'));
  for (const ref of [
    appOf(name),
    inArgo(kinds.appProject, name),
    { ...kinds.namespace, name },
  ])
    expect(await lab.get(ref)).toBeUndefined();
  expect(await rig.dataOn(volume)).toEqual(kept);
  return operation;
}

// These take longest, so they start first.
describe('an ApplicationSet', () => {
  /** We cannot read `elementsYaml`, so it stands for every generator that is no plain list. */
  const lists = {
    plain: elements => ({ elements }),
    opaque: elements => ({
      elements: [],
      elementsYaml: JSON.stringify(elements),
    }),
  };

  async function generated(name, list, syncPolicy = {}) {
    const { metadata, spec } = application(name);
    const { labels, annotations } = metadata;
    const declare = elements =>
      lab.apply({
        ...kinds.applicationSet,
        metadata: { namespace: 'argocd', name: `set-of-${name}` },
        spec: {
          syncPolicy,
          generators: [{ list: lists[list](elements) }],
          template: {
            metadata: { name: '{{name}}', labels, annotations },
            spec,
          },
        },
      });
    await rig.addComponent(name);
    lab.git.write(name, haltable(name));
    await lab.apply(project(name));
    await declare([{ name }]);
    await untilHealthy(lab, name);
    return { volume: await train(name), drop: () => declare([]) };
  }

  async function expectStillWaiting({ id }, list) {
    // Several looks at the set, and for an opaque one longer than it is given to answer.
    await sleep(list === 'opaque' ? 25_000 : 5000);
    const { state, outcome, steps } = await rig.owner.read(id);
    expect([state, outcome, isWaitingForGit({ steps })]).toEqual([
      'running',
      undefined,
      true,
    ]);
  }

  it.concurrent.each(['plain', 'opaque'])(
    'create-update set with a %s list: the plan names the policy, and goes on once the set has dropped the Application',
    async list => {
      const name = `kept-${list}`;
      const { volume, drop } = await generated(name, list, {
        applicationsSync: 'create-update',
      });
      const plan = await rig.owner.plan(name, 'decommission');
      expect(plan.warnings).toContainEqual(
        expect.objectContaining({
          message: expect.stringContaining('`create-update`'),
        }),
      );
      const operation = await rig.untilWaitingForGit(rig.confirm(plan));
      await expectStillWaiting(operation, list);

      await drop();
      await succeed(operation);
      expect(await rig.liveUidOf(appOf(name))).toBeDefined();
      await expectFinalized(name, volume);
    },
  );

  it.concurrent.each(['plain', 'opaque'])(
    'with a %s list, an Application that is deleted by hand is not taken to be out of Git',
    async list => {
      const name = `by-hand-${list}`;
      const { volume, drop } = await generated(name, list);
      const operation = await rig.untilWaitingForGit(
        rig.start(name, 'decommission'),
      );
      await lab.delete(appOf(name));
      await expectStillWaiting(operation, list);
      expect(await namesOf(kinds.job, name)).toEqual(['train']);

      await drop();
      await succeed(operation);
      await expectFinalized(name, volume);
    },
  );
});

it.concurrent('healthy apps, also during a sync with hooks', async () => {
  const name = 'healthy';
  const gate = { ...kinds.job, namespace: name, name: 'migrate' };
  const migrate = job(name, 'migrate');
  const alarms = [];
  const untilHealth = wanted =>
    waitFor(`the health to be ${wanted}`, async () => {
      const { health, findings } = await rig.backend.health(name);
      alarms.push(...findings.filter(({ severity }) => severity !== 'info'));
      return wanted.includes(health);
    });
  await deployWithArgo(lab, name, workloads(name));
  await untilHealth(['healthy']);

  lab.git.write(name, [
    ...workloads(name),
    deployment(name, 'worker'),
    // The sync lasts until the test lets this hook run.
    asHook({ ...migrate, spec: { ...migrate.spec, suspend: true } }, 'PreSync'),
    asHook(job(name, 'smoke'), 'PostSync'),
  ]);
  await waitFor('the sync to begin', () => lab.get(gate));
  await untilHealth(['progressing', 'suspended']);
  await lab.patch(gate, { spec: { suspend: false } });
  await untilHealthy(lab, name);
  await untilHealth(['healthy']);
  expect(await namesOf(kinds.job, name)).toEqual(['migrate', 'smoke']);
  expect(alarms).toEqual([]);
});

it.concurrent('the halted cascade: diagnose, release-claim', async () => {
  const name = 'zombie-app';
  await lab.runScenario(name);
  const volume = await volumeOf(lab, name, 'models');
  const offer = await waitFor('the finding', async () => {
    const { findings } = await rig.backend.health(name);
    return findings
      .filter(({ chain }) => chain.some(({ kind }) => kind === 'Application'))
      .flatMap(({ actions }) => actions)
      .find(({ action }) => action === 'release-claim');
  });
  expect(offer.target).toMatchObject(targetOf(claimIn(name, 'models')));

  const policies = rig.policiesAt('DELETE', `/${name}/pods/`, [volume]);
  await succeed(rig.start(name, 'release-claim', targetOf(offer.target)));
  expect(policies).toEqual(['Retain']);
  expect(rig.writesTo(`/${name}/`).map(({ method }) => method)).toEqual([
    'DELETE',
  ]);
  await rig.untilGone(appOf(name));
  await waitFor(
    'the volume to be available',
    async () =>
      (await lab.get({ ...kinds.volume, name: volume })).status.phase ===
      'Available',
  );
  expect(
    readFileSync(join(lab.volumeDirectory(volume), 'model.txt'), 'utf8'),
  ).toBe('weights after 40 epochs');
});

it.concurrent(
  'decommission and finalize: a lone Application, whose owners then get its data back and purge it',
  async () => {
    const name = 'lone';
    await rig.addComponent(name);
    await deployWithArgo(lab, name, [
      ...workloads(name),
      teardown(name, { log: 'Package deleted' }),
    ]);
    const volume = await train(name);
    const target = { kind: 'PersistentVolume', name: volume };
    const onData = (action, user = rig.owner) => user.ask({ action, target });
    const blockersOf = async plan => codesOf((await plan).blockers);
    expect(await blockersOf(rig.owner.plan(name, 'finalize'))).toContain(
      'not-deleted',
    );

    const deleted = await succeed(rig.start(name, 'decommission'));
    expect([...new Set(deleted.steps.map(({ phase }) => phase))]).toEqual([
      'pause',
      'retain',
      'teardown',
      'remove',
      'verify',
    ]);
    expect([...new Set(deleted.members.map(({ state }) => state))]).toEqual([
      'gone',
    ]);
    expect(deleted.saved[0].logs[0].tail).toContain('Package deleted');
    expect((await succeed(rig.start(name, 'decommission'))).removes).toEqual(
      [],
    );
    await expectFinalized(name, volume);

    await lab.apply([
      ownedNamespace(name, 'group:default/team-b'),
      claim(name, 'data'),
    ]);
    await finishedJob(lab, name, 'squatter', mounting('data'));
    const theirs = await volumeOf(lab, name);
    expect(readdirSync(lab.volumeDirectory(theirs))).toEqual([]);
    await expect(
      onData('reattach-data', rig.backend.as('outsider')),
    ).rejects.toMatchObject({
      statusCode: 403,
      body: {
        error: { message: expect.stringMatching(/not listed as owners/) },
      },
    });
    expect(await blockersOf(onData('reattach-data'))).toEqual([
      'namespace-not-yours',
    ]);
    await lab.delete({ ...kinds.namespace, name });
    await rig.untilGone({ ...kinds.namespace, name });

    await lab.apply(ownedNamespace(name));
    await succeed(rig.confirm(await onData('reattach-data')));
    await deployWithArgo(lab, name, workloads(name));
    expect(await volumeOf(lab, name)).toBe(volume);
    expect(await rig.dataOn(volume)).toEqual(kept);
    expect(await blockersOf(onData('purge-data'))).toContain('in-use');

    await succeed(rig.start(name, 'decommission'));
    const { id, outcome } = await succeed(
      rig.confirm(await onData('purge-data')),
    );
    expect(outcome).toMatch(/data is destroyed/);
    expect(existsSync(lab.volumeDirectory(volume))).toBe(false);
    expect(rig.backend.audits).toContainEqual(
      expect.objectContaining({
        eventId: 'operation-end',
        operationId: id,
        status: 'succeeded',
      }),
    );
    const event = {
      ...kinds.event,
      namespace: 'default',
      name: `reconciliation-health-${id}-end`,
    };
    expect((await lab.get(event)).message).toContain(
      `purge-data of PersistentVolume/${volume}, started by user:default/owner`,
    );
  },
);

describe('an Application under a parent, with a finished pod on its claim', () => {
  /** Another team's app of apps, which heals and prunes by itself. */
  async function waitingUnderParent(name, more = [], finalizers = []) {
    const child = application(name);
    child.metadata.finalizers.push(...finalizers);
    const home = `${name}-parent`;
    const other = { ...kinds.configMap, metadata: { name: home } };
    const parent = annotated(
      application(home, {
        destination: {
          server: 'https://kubernetes.default.svc',
          namespace: 'argocd',
        },
      }),
      {},
    );
    await rig.addComponent(name);
    lab.git.write(name, [...haltable(name), ...more]);
    lab.git.write(home, [other, child]);
    await lab.apply([project(name), project(home), parent]);
    await untilHealthy(lab, name);
    await untilHealthy(lab, home);
    const volume = await train(name);
    const operation = await rig.untilWaitingForGit(
      rig.start(name, 'decommission'),
    );
    return {
      operation,
      volume,
      removeFromGit: () => lab.git.write(home, [other]),
    };
  }

  /** Keeps the operation from its next write until the parent has done its worst. */
  function holdUntilHalted(name) {
    rig.before('DELETE', `/${name}`, async () => {
      await waitFor(
        'the cascade to reach the claim',
        async () => !(await rig.liveUidOf(claimIn(name))),
        PATIENCE_MS,
      );
    });
  }

  it.concurrent(
    'goes on when the parent prunes it, and frees the claim',
    async () => {
      const name = 'child';
      const { operation, volume, removeFromGit } = await waitingUnderParent(
        name,
      );
      holdUntilHalted(name);
      removeFromGit();
      await succeed(operation);
      expect(await lab.get(appOf(name))).toBeUndefined();
      await expectFinalized(name, volume);
      expect(
        await rig.liveUidOf(inArgo(kinds.configMap, 'child-parent')),
      ).toBeDefined();
    },
  );

  it.concurrent('lets its PreDelete hook run first', async () => {
    const name = 'hooked-child';
    const { operation, volume, removeFromGit } = await waitingUnderParent(
      name,
      backup(name),
      // Without these in Git, the parent would keep taking them off.
      [PRE_DELETE, `${PRE_DELETE}/cleanup`],
    );
    removeFromGit();
    expect(backupLogOf(await succeed(operation))).toContain(ORDERS);
    await expectFinalized(name, volume);
  });
});

describe('PreDelete and PostDelete hooks', () => {
  const notify = name => asHook(job(name, 'notify'), 'PostDelete');

  it.concurrent(
    'PreDelete has its claim and account, is reported while it fails, and is not halted by Delete=confirm',
    async () => {
      const name = 'farewell';
      const commit = script =>
        lab.git.write(name, [
          ...haltable(name),
          ...backup(name, script),
          notify(name),
        ]);
      const syncPolicy = { automated: {}, syncOptions: ['Delete=confirm'] };
      await rig.addComponent(name);
      commit({ 'exit-code': 1 });
      await lab.apply([project(name), application(name, { syncPolicy })]);
      await untilHealthy(lab, name);
      const volume = await train(name);

      const policies = rig.policiesAt('DELETE', `/applications/${name}`, [
        volume,
      ]);
      const operation = await rig.start(name, 'decommission');
      expect(operation.acknowledged).toEqual([
        `Application/argocd/${name} hooks`,
        `approve Application/argocd/${name}`,
      ]);
      const { state } = await rig.until(operation, ({ steps }) =>
        steps.some(({ detail }) => /has failed.*farewell\/backup/.test(detail)),
      );
      expect([state, policies]).toEqual(['running', ['Retain']]);
      expect(await rig.liveUidOf(claimIn(name))).toBeDefined();
      expect(await namesOf(kinds.deployment, name)).toEqual(['web']);

      commit({});
      expect(backupLogOf(await succeed(operation))).toContain(ORDERS);
      expect(await namesOf(kinds.job, name)).toEqual(['notify']);
      await expectFinalized(name, volume);
    },
  );

  it.concurrent(
    "PostDelete's Job neither fails the finalize nor keeps the namespace",
    async () => {
      const name = 'afterword';
      await rig.addComponent(name);
      await deployWithArgo(lab, name, [...workloads(name), notify(name)]);
      const volume = await rig.putFile(name);
      await succeed(rig.start(name, 'decommission'));
      expect(await namesOf(kinds.job, name)).toEqual([]);

      let left;
      rig.before('DELETE', `/api/v1/namespaces/${name}`, async () => {
        left = await namesOf(kinds.job, name);
      });
      const { acknowledged } = await expectFinalized(name, volume);
      expect([acknowledged, left]).toEqual([
        [`Application/argocd/${name} hooks`],
        ['notify'],
      ]);
    },
  );
});
