import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockCredentials } from '@backstage/backend-test-utils';
import { ReconciliationHealthClient } from 'backstage-plugin-reconciliation-health-common';
import { load } from 'js-yaml';
import {
  deployment,
  fluxRoot,
  kinds,
  missingImageMarker,
  startLab,
  waitFor,
} from 'reconciliation-health-lab';
import { databases } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import {
  claim,
  finishedJob,
  mounting,
  ownedNamespace,
} from '../__testUtils__/labObjects';
import { startActing } from '../__testUtils__/startActing';
import { startRecorder } from '../__testUtils__/startRecorder';
import {
  application,
  deployWithArgo,
  inArgo,
  ownMetadata,
  project,
  teardown,
  untilHealthy,
  volumeOf,
  workloads,
} from './__testUtils__/applications';

jest.setTimeout(600_000);

// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const entities = [
  ...['boxed', 'fluxed', 'zombie-app', 'failing', 'stalled', 'sharing'],
  ...[
    'remote',
    'halted',
    'undone',
    'returning',
    'restarted',
    'edited',
    'lost',
    'grown',
    'resumed',
  ],
].map(name => component(name, { [ID]: name }));
const exampleConfig = load(
  readFileSync(join(__dirname, '../../../../app-config.yaml'), 'utf8'),
);
/** By namespace: what to do before the backend's request about one of its Jobs is passed on. */
const watchers = new Map();

let lab;
let recorder;
let db;
let backend;
let owner;

async function startOwner() {
  backend = await startActing({
    lab,
    recorder,
    db,
    entities,
    kinds: exampleConfig.reconciliationHealth.kinds,
    actions: {
      teardown: {
        backoff: { milliseconds: 200 },
        startTimeout: { seconds: 20 },
      },
    },
  });
  owner = backend.as('owner');
}

async function restart() {
  await backend.stop();
  await startOwner();
}

function plan(action, subject, { options } = {}) {
  return new ReconciliationHealthClient({ discoveryApi: backend }).createPlan(
    {
      cluster: 'lab',
      action,
      options,
      ...(typeof subject === 'string'
        ? { entityRef: `component:default/${subject}` }
        : { target: subject }),
    },
    { token: mockCredentials.user.token('user:default/owner') },
  );
}

async function start(...request) {
  const open = await plan(...request);
  expect(open.blockers).toEqual([]);
  return owner.confirm(open, {
    acknowledged: open.unknownEffects.map(({ name }) => name),
  });
}

async function succeed(started) {
  const operation = await owner.end(await started);
  expect(`${operation.state}: ${operation.outcome}`).toMatch(/^succeeded/);
  expect(operation.outcome).not.toMatch(/While waiting/);
  return operation;
}

const blockersOf = async (...request) =>
  (await plan(...request)).blockers.map(({ code }) => code);
const endEventOf = id =>
  lab.get({
    ...kinds.event,
    namespace: 'default',
    name: `reconciliation-health-${id}-end`,
  });
const uidOf = async ref => (await lab.get(ref))?.metadata.uid;
const namesOf = async (kind, namespace) =>
  (await lab.list({ ...kind, namespace })).map(({ metadata }) => metadata.name);
const isRunning =
  phase =>
  ({ steps }) =>
    steps.some(
      step =>
        step.phase === phase &&
        step.verb !== 'patch' &&
        step.state === 'running',
    );
const attemptsOf = ({ steps }) =>
  steps.find(step => step.attempts)?.attempts ?? [];
const syncOf = async name =>
  (await lab.get(inArgo(kinds.application, name))).spec.syncPolicy.automated;
const fileIn = directory => readFileSync(join(directory, 'orders.txt'), 'utf8');
const putFile = directory =>
  writeFileSync(join(directory, 'orders.txt'), '42 orders');

async function expectNothingLeft(name) {
  expect(await namesOf(kinds.pod, name)).toEqual([]);
  expect(await lab.get(inArgo(kinds.application, name))).toBeUndefined();
  expect(await lab.get(inArgo(kinds.appProject, name))).toBeUndefined();
  expect(await lab.get({ ...kinds.namespace, name })).toBeUndefined();
}

async function expectReadable(namespace) {
  await finishedJob(lab, namespace, 'reader', {
    ...mounting('data'),
    script: { 'read-file': '/data/orders.txt' },
  });
  const [{ metadata }] = await lab.list({
    ...kinds.pod,
    namespace,
    labelSelector: 'app=reader',
  });
  expect(await lab.logs(metadata)).toContain('42 orders');
}

async function argoApp(name, more = []) {
  await lab.apply(ownedNamespace(name));
  await deployWithArgo(lab, name, [...workloads(name), ...more]);
}

/** A Kustomization that a parent, shared with another component, keeps in Git. */
async function underSharedParent(name, manifests) {
  const home = `${name}-parent`;
  const [source, , root] = fluxRoot(name);
  const other = {
    ...kinds.configMap,
    metadata: { namespace: home, name: 'other' },
  };
  await lab.apply([
    ownedNamespace(name),
    ownedNamespace(home, 'group:default/platform'),
  ]);
  lab.git.write(name, manifests);
  lab.git.write(home, [other, root]);
  await lab.apply([
    { ...source, metadata: { namespace: name, name: 'platform' } },
    ...fluxRoot(home),
  ]);
  return { home, other, removeFromGit: () => lab.git.write(home, [other]) };
}

beforeAll(async () => {
  lab = await startLab();
  recorder = await startRecorder(lab);
  recorder.intercept = call =>
    watchers.get(/namespaces\/([^/]+)\/jobs\//.exec(call.path)?.[1])?.(call);
  db = await databases.init(databaseId);
  await startOwner();
});
afterAll(async () => {
  await backend?.stop();
  await recorder?.stop();
  await lab?.stop();
});

it.concurrent(
  'takes a PlatformApp to nothing, keeps the data of its DataBox for its owners, and purges it',
  async () => {
    const name = 'boxed';
    const root = {
      ...kinds.platformApp,
      metadata: ownMetadata(name, name),
      spec: { dataBoxes: ['files'] },
    };
    const deploy = async () => {
      lab.git.write(name, [deployment(name, 'web')]);
      await lab.apply(root);
      await untilHealthy(lab, name);
      return waitFor(
        'the store',
        async () =>
          (await lab.get({ ...kinds.dataBox, namespace: name, name: 'files' }))
            ?.status?.store,
      );
    };
    await lab.apply(ownedNamespace(name));
    const target = { kind: 'DataStore', name: await deploy() };
    const directory = lab.storeDirectory(target.name);
    putFile(directory);

    await succeed(start('decommission', name));
    expect(
      (await lab.get({ ...kinds.platformApp, namespace: name, name })).status
        .phase,
    ).toBe('Deleted');
    await succeed(start('finalize', name));
    await expectNothingLeft(name);
    expect(fileIn(directory)).toBe('42 orders');
    expect(
      (await lab.get({ ...kinds.dataStore, name: target.name })).spec
        .reservedFor,
    ).toBeUndefined();

    await lab.apply(ownedNamespace(name));
    await succeed(start('reattach-data', target));
    expect(await deploy()).toBe(target.name);
    expect(fileIn(directory)).toBe('42 orders');
    await succeed(start('decommission', name));
    await succeed(start('purge-data', target));
    expect(existsSync(directory)).toBe(false);
  },
);

it.concurrent(
  'waits for the shared parent of a Flux root, and retains a claim added meanwhile',
  async () => {
    const name = 'fluxed';
    const { home, other, removeFromGit } = await underSharedParent(
      name,
      workloads(name),
    );
    const target = {
      kind: 'PersistentVolume',
      name: await volumeOf(lab, name),
    };
    const directory = lab.volumeDirectory(target.name);
    putFile(directory);
    await waitFor(
      'the inventory',
      async () =>
        (
          await lab.get({ ...kinds.kustomization, namespace: name, name })
        ).status.inventory,
    );

    const operation = await start('decommission', name);
    const waiting = await owner.until(operation, isRunning('git'));
    expect(
      waiting.members.find(({ ref }) => ref.kind === 'Kustomization').waitsFor,
    ).toContain(`./${home}`);
    lab.git.write(name, [...workloads(name), claim(name, 'late')]);
    const late = await volumeOf(lab, name, 'late');
    putFile(lab.volumeDirectory(late));
    await owner.until(operation, ({ volumes }) =>
      volumes.some(({ volume }) => volume?.name === late),
    );
    expect(await blockersOf('finalize', name)).toContain('not-deleted');

    removeFromGit();
    await succeed(operation);
    expect(await namesOf(kinds.claim, name)).toEqual([]);
    expect(await namesOf(kinds.pod, name)).toEqual([]);
    expect(await namesOf(kinds.configMap, home)).toContain(other.metadata.name);
    await lab.delete({
      ...kinds.gitRepository,
      namespace: name,
      name: 'platform',
    });
    const { id } = await succeed(start('finalize', name));
    expect((await endEventOf(id)).involvedObject).toMatchObject({
      kind: 'Namespace',
      name,
    });
    await expectNothingLeft(name);
    expect([fileIn(directory), fileIn(lab.volumeDirectory(late))]).toEqual([
      '42 orders',
      '42 orders',
    ]);

    await lab.apply(ownedNamespace(name));
    await succeed(start('reattach-data', target));
    lab.git.write(name, workloads(name));
    await lab.apply(fluxRoot(name));
    expect(await volumeOf(lab, name)).toBe(target.name);
    await expectReadable(name);
    await succeed(start('decommission', name));
    await succeed(start('purge-data', target));
    expect(existsSync(directory)).toBe(false);
  },
);

it.concurrent(
  'reports a failing teardown at once, tries five times and leaves nothing',
  async () => {
    const name = 'failing';
    await argoApp(name, [
      teardown(name, {
        'exit-code': 3,
        'termination-message': 'the bucket is locked',
        log: 'Deleting',
      }),
    ]);
    let failedAt;
    // The Job is read here, on its way out, because it is purged too soon for a poll.
    watchers.set(name, async ({ method, path }) => {
      if (method !== 'DELETE' || failedAt) return;
      const { status } = await lab.get({
        ...kinds.job,
        namespace: name,
        name: path.split('/').at(-1),
      });
      failedAt = status.conditions.find(
        ({ type }) => type === 'Failed',
      ).lastTransitionTime;
    });
    const operation = await start('decommission', name);
    const first = await owner.until(
      operation,
      now => attemptsOf(now)[0]?.state === 'failed',
    );
    const reportedAt = Date.now();
    expect(attemptsOf(first)[0].detail).toMatch(/code 3.*the bucket is locked/);

    const ended = await owner.end(operation);
    expect(reportedAt - Date.parse(failedAt)).toBeLessThan(10_000);
    expect(ended).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(
        /all 5 attempts.*the bucket is locked.*Restored/,
      ),
      findings: [expect.objectContaining({ code: 'job.failed' })],
    });
    expect(attemptsOf(ended).map(({ state }) => state)).toEqual(
      Array(5).fill('failed'),
    );
    expect(ended.saved.map(({ logs }) => logs[0].tail)).toEqual(
      Array(5).fill(expect.stringContaining('Deleting')),
    );
    expect(await namesOf(kinds.job, name)).toEqual([]);
    expect(await namesOf(kinds.pod, name)).toEqual([
      expect.stringMatching(/^web-/),
    ]);
    expect(await syncOf(name)).toEqual({ prune: true, selfHeal: true });

    const skipped = await succeed(
      start('decommission', name, { options: { skipTeardown: true } }),
    );
    expect(skipped.acknowledged).toEqual([`skip CronJob/${name}/teardown`]);
  },
);

it.concurrent(
  'names a missing image, and on cancel purges the Job and restores sync, schedules and scaling',
  async () => {
    const name = 'stalled';
    const autoscaler = {
      ...kinds.autoscaler,
      metadata: ownMetadata(name, 'web'),
      spec: {
        scaleTargetRef: { ...kinds.deployment, name: 'web' },
        maxReplicas: 2,
      },
    };
    await argoApp(name, [
      teardown(
        name,
        {},
        { image: `registry.example.com/${missingImageMarker}:1` },
      ),
    ]);
    await lab.apply(autoscaler);
    const state = async () => ({
      sync: await syncOf(name),
      marks: (await lab.get(inArgo(kinds.application, name))).metadata
        .annotations,
      suspend: (
        await lab.get({ ...kinds.cronJob, namespace: name, name: 'nightly' })
      ).spec.suspend,
      behavior: (
        await lab.get({ ...kinds.autoscaler, namespace: name, name: 'web' })
      ).spec.behavior,
    });
    const before = await state();

    const operation = await start('decommission', name);
    const second = await owner.until(
      operation,
      now => attemptsOf(now)[1]?.state === 'image-missing',
    );
    expect(attemptsOf(second)[0]).toMatchObject({
      state: 'image-missing',
      retryAt: expect.any(String),
    });
    expect(await state()).toMatchObject({
      sync: undefined,
      suspend: true,
      behavior: { scaleUp: { selectPolicy: 'Disabled' } },
    });
    await owner.cancel(operation);
    expect(await owner.end(operation)).toMatchObject({
      state: 'cancelled',
      saved: [{}, {}],
    });
    expect(await state()).toEqual(before);
    expect(await namesOf(kinds.job, name)).toEqual([]);
    expect(await namesOf(kinds.pod, name)).toEqual([
      expect.stringMatching(/^web-/),
    ]);
  },
);

it.concurrent(
  'finishes off the stuck zombie-app, and keeps its model',
  async () => {
    const name = 'zombie-app';
    await lab.runScenario(name);
    const volume = await volumeOf(lab, name, 'models');
    await succeed(start('decommission', name));
    await succeed(start('finalize', name));
    await expectNothingLeft(name);
    expect(
      readFileSync(join(lab.volumeDirectory(volume), 'model.txt'), 'utf8'),
    ).toBe('weights after 40 epochs');
  },
);

it.concurrent(
  'leaves a neighbour, a shared claim and a shared project, after finalize too',
  async () => {
    const name = 'sharing';
    await argoApp(name);
    const neighbour = deployment(name, 'neighbour', mounting('data'));
    neighbour.metadata.labels = { [ID]: 'neighbour' };
    lab.git.write('tenant', []);
    await lab.apply([
      neighbour,
      application('tenant', { project: name, syncPolicy: {} }),
    ]);
    const kept = [
      { ...kinds.deployment, namespace: name, name: 'neighbour' },
      { ...kinds.claim, namespace: name, name: 'data' },
      { ...kinds.namespace, name },
      inArgo(kinds.appProject, name),
      inArgo(kinds.application, 'tenant'),
    ];
    const identities = () =>
      Promise.all(
        kept.map(async ref => {
          const { uid, deletionTimestamp } = (await lab.get(ref)).metadata;
          return { uid, deletionTimestamp };
        }),
      );
    const before = await identities();

    await succeed(start('decommission', name));
    await succeed(start('finalize', name));
    expect(await identities()).toEqual(before);
    expect(await namesOf(kinds.deployment, name)).toEqual(['neighbour']);
    expect(await lab.get(inArgo(kinds.application, name))).toBeUndefined();
  },
);

it.concurrent(
  'blocks an Application that deploys to another cluster',
  async () => {
    const destination = { name: 'elsewhere', namespace: 'remote' };
    await lab.apply([
      project('remote'),
      application('remote', { destination, syncPolicy: {} }),
    ]);
    expect(await blockersOf('decommission', 'remote')).toContain(
      'remote-members',
    );
    expect(await blockersOf('finalize', 'remote')).toContain('not-deleted');
  },
);

/** Holds the removal at the claim, which is after the workloads have gone. */
async function startHeld(name) {
  const ref = { ...kinds.claim, namespace: name, name: 'data' };
  const { finalizers } = (await lab.get(ref)).metadata;
  await lab.patch(ref, {
    metadata: { finalizers: [...finalizers, 'example.com/hold'] },
  });
  const operation = await start('decommission', name);
  await owner.until(operation, ({ members }) =>
    members.some(
      one =>
        one.ref.name === 'data' &&
        ['terminating', 'blocked'].includes(one.state),
    ),
  );
  return {
    operation,
    release: () => lab.patch(ref, { metadata: { finalizers: null } }),
  };
}

it.concurrent(
  'reserves a freed volume before a cancelled removal turns sync on again',
  async () => {
    const name = 'halted';
    await argoApp(name);
    const volume = await volumeOf(lab, name);
    const { operation, release } = await startHeld(name);
    await owner.cancel(operation);
    await owner.until(operation, ({ steps }) =>
      steps.some(({ detail }) => detail === 'Cancelled.'),
    );
    await release();

    expect(await owner.end(operation)).toMatchObject({
      state: 'cancelled',
      outcome: expect.stringMatching(
        /Already gone: .*Deployment\/halted\/web.*Restored: `Application/,
      ),
    });
    expect(await volumeOf(lab, name)).toBe(volume);
  },
);

it.concurrent(
  'names a member that comes back, and does not call the component deleted',
  async () => {
    const name = 'returning';
    await argoApp(name);
    const { operation, release } = await startHeld(name);
    await lab.apply(deployment(name, 'web'));
    await release();

    const { state, outcome, members } = await owner.end(operation);
    expect([state, outcome]).toEqual([
      'failed',
      expect.stringMatching(/Came back: `Deployment\/returning\/web`/),
    ]);
    expect(members.find(({ ref }) => ref.kind === 'Deployment').state).toBe(
      'came-back',
    );
    expect(await blockersOf('finalize', name)).toContain('not-deleted');
  },
);

it.concurrent(
  'puts back a safeguard that is undone, and deletes nothing',
  async () => {
    const name = 'undone';
    const box = { ...kinds.dataBox, namespace: name, name: 'files' };
    await lab.apply([
      ownedNamespace(name),
      { ...kinds.dataBox, metadata: ownMetadata(name, 'files'), spec: {} },
      teardown(name),
    ]);
    await waitFor('the store', async () => (await lab.get(box)).status?.store);
    // No wait lies between the last read of the purged Job and the step that would destroy the store.
    let wasPurged = false;
    watchers.set(name, async ({ method }) => {
      if (wasPurged) await lab.patch(box, { spec: { retain: false } });
      wasPurged ||= method === 'DELETE';
    });

    expect(await owner.end(await start('decommission', name))).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(/must hold.*It was put back/),
    });
    expect((await lab.get(box)).spec).toEqual({ retain: true });
  },
);

/** Changes the teardown's CronJob at the end of each attempt, all of which fail. */
async function withTeardownChanged(name, change) {
  await lab.apply([ownedNamespace(name), teardown(name, { 'exit-code': 1 })]);
  const template = { ...kinds.cronJob, namespace: name, name: 'teardown' };
  let attempt = 0;
  watchers.set(name, async ({ method }) => {
    if (method === 'DELETE') await change(template, ++attempt);
  });
  return owner.end(await start('decommission', name));
}

it.concurrent(
  'puts up with a new schedule of the teardown, and runs no other template',
  async () => {
    const operation = await withTeardownChanged('edited', (template, attempt) =>
      lab.patch(template, {
        spec:
          attempt === 1
            ? { schedule: '0 0 1 1 *' }
            : { jobTemplate: { spec: { parallelism: 2 } } },
      }),
    );
    expect(operation).toMatchObject({
      state: 'failed',
      outcome: expect.stringContaining('/spec/jobTemplate'),
      saved: [{}, {}],
    });
    expect(await namesOf(kinds.job, 'edited')).toEqual([]);
  },
);

it.concurrent('names a teardown whose template has gone', async () => {
  const operation = await withTeardownChanged('lost', template =>
    lab.delete(template),
  );
  expect([
    operation.state,
    ...attemptsOf(operation).map(({ state }) => state),
  ]).toEqual(['failed', 'failed', ...Array(4).fill('template-missing')]);
});

it.concurrent(
  'does not call a component deleted that has gained a member',
  async () => {
    const name = 'grown';
    await argoApp(name);
    const { operation, release } = await startHeld(name);
    await lab.apply(deployment(name, 'worker'));
    await release();
    expect(await owner.end(operation)).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(
        /has gained .*Deployment\/grown\/worker.*Still paused: `Application/,
      ),
    });
  },
);

it('goes on after a restart in the teardown and in the wait, with one teardown Job, and can still undo its pauses', async () => {
  const name = 'restarted';
  const root = { ...kinds.kustomization, namespace: name, name };
  const { removeFromGit } = await underSharedParent(name, [
    ...workloads(name),
    teardown(name, { 'run-seconds': 3 }),
  ]);
  const volume = await volumeOf(lab, name);
  await waitFor(
    'the inventory',
    async () => (await lab.get(root)).status.inventory,
  );
  const nightly = { ...kinds.cronJob, namespace: name, name: 'nightly' };

  const cancelled = await start('decommission', name);
  await waitFor(
    'the Job',
    async () => (await namesOf(kinds.job, name)).length > 0,
    120_000,
  );
  await restart();
  expect(
    attemptsOf(await owner.until(cancelled, isRunning('git'))),
  ).toMatchObject([{ state: 'succeeded' }]);
  expect(
    recorder.writes.filter(({ path }) => path.endsWith(`/${name}/jobs`)),
  ).toHaveLength(1);
  await restart();
  await owner.cancel(cancelled);
  expect((await owner.end(cancelled)).state).toBe('cancelled');
  expect((await lab.get(nightly)).spec.suspend).toBe(false);

  const operation = await start('decommission', name, {
    options: { skipTeardown: true },
  });
  await owner.until(operation, isRunning('git'));
  await backend.stop();
  removeFromGit();
  await waitFor(
    'the parent to prune the root',
    async () => !(await uidOf(root)),
    120_000,
  );
  await startOwner();
  await succeed(operation);
  const { claimRef } = (await lab.get({ ...kinds.volume, name: volume })).spec;
  expect([claimRef.name, claimRef.uid]).toEqual(['data', undefined]);
});

it('goes on after a restart in the removal, and in the undoing of its pauses', async () => {
  const name = 'resumed';
  await argoApp(name);
  const volume = await volumeOf(lab, name);
  const { operation, release } = await startHeld(name);
  await restart();
  let wasLost = false;
  recorder.intercept = ({ method, path }) => {
    if (method !== 'PATCH' || !path.endsWith(`/applications/${name}`))
      return undefined;
    wasLost = true;
    return 'drop';
  };
  await owner.cancel(operation);
  await owner.until(operation, ({ steps }) =>
    steps.some(({ detail }) => detail === 'Cancelled.'),
  );
  await release();
  await waitFor('the first write of the undoing', () => wasLost, 120_000);
  recorder.reset();
  await restart();

  expect((await owner.end(operation)).state).toBe('cancelled');
  expect(await syncOf(name)).toEqual({ prune: true, selfHeal: true });
  expect(await volumeOf(lab, name)).toBe(volume);
});
