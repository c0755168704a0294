import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  addTopologyLabels,
  fluxRoot,
  helmRelease,
  kinds,
  podScript,
  startLab,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { databases } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import {
  finishedJob,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import { startActing } from '../__testUtils__/startActing';
import { startRecorder } from '../__testUtils__/startRecorder';

jest.setTimeout(180_000);

// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const scenarios = ['failed-teardown', 'stuck-release'];
const entities = [...scenarios, 'jobs', 'managed', 'orphan', 'retried'].map(
  name => component(name, { [ID]: name }),
);
const audits = [];

let lab;
let recorder;
let db;
let backend;
let owner;

async function start(scan) {
  backend = await startActing({ lab, recorder, db, entities, audits, scan });
  owner = backend.as('owner');
}

const releaseIn = (namespace, name = 'web') => ({
  ...kinds.helmRelease,
  namespace,
  name,
});
const uidOf = async ref => (await lab.get(ref))?.metadata.uid;
const succeeded = words => ({
  state: 'succeeded',
  outcome: expect.stringMatching(words),
  warnings: expect.not.arrayContaining([
    expect.objectContaining({
      message: expect.stringContaining('While waiting'),
    }),
  ]),
});

/** A release whose install has failed for good: its pod needs a file that its volume does not have yet. */
async function failedRelease(namespace, { parent }) {
  const release = helmRelease(releaseIn(namespace), 'web-app', {
    install: { timeout: '10s' },
    upgrade: { timeout: '30s' },
    values: {
      replicas: 1,
      podAnnotations: podScript({ 'read-file': '/data/orders.txt' }),
    },
  });
  await lab.apply(ownedNamespace(namespace));
  lab.git.write(namespace, parent ? [release] : []);
  await lab.apply(
    parent
      ? fluxRoot(namespace)
      : [...fluxRoot(namespace).slice(0, 2), release],
  );
  await waitForCondition(
    lab,
    releaseIn(namespace),
    'Stalled',
    'RetriesExceeded',
  );
}

async function putFile(namespace) {
  const claim = await lab.get({ ...kinds.claim, namespace, name: 'web-data' });
  writeFileSync(
    join(lab.volumeDirectory(claim.spec.volumeName), 'orders.txt'),
    `the orders of ${namespace}`,
  );
  return claim;
}

/** What the claim of that name is bound to now, and what its pod has read from it. */
async function dataOf(namespace) {
  const claim = await lab.get({ ...kinds.claim, namespace, name: 'web-data' });
  const [{ metadata }] = await lab.list({
    ...kinds.pod,
    namespace,
    labelSelector: 'app=web',
  });
  return { claim, log: await lab.logs({ namespace, name: metadata.name }) };
}

beforeAll(async () => {
  lab = await startLab();
  recorder = await startRecorder(lab);
  await Promise.all([
    ...scenarios.map(name => lab.runScenario(name)),
    lab.apply(ownedNamespace('jobs')),
    failedRelease('managed', { parent: true }),
    failedRelease('orphan', { parent: false }),
    failedRelease('retried', { parent: false }),
  ]);
  db = await databases.init(databaseId);
  await start(true);
}, 400_000);
beforeEach(() => recorder.reset());
afterAll(async () => {
  await backend?.stop();
  await recorder?.stop();
  await lab?.stop();
});

it("purges failed-teardown's Job, keeps its outcome and clears the finding", async () => {
  const namespace = 'failed-teardown';
  const { findings } = await backend.healthOnce(
    namespace,
    health => health.findings.length > 0,
  );
  const { action, target } = findings[0].actions.find(
    offer => offer.action === 'purge-job',
  );
  const operation = await owner.run(namespace, action, target);

  expect(operation).toMatchObject({
    ...succeeded(/2 objects have gone/),
    startedBy: 'user:default/owner',
  });
  expect(operation.saved).toMatchObject([
    {
      summary: expect.stringMatching(/Failed.*code 3: cannot drop database/),
      logs: [{ tail: expect.stringContaining('Dropping database') }],
    },
  ]);
  expect([
    await lab.list({ ...kinds.job, namespace }),
    await lab.list({ ...kinds.pod, namespace }),
  ]).toEqual([[], []]);
  await backend.healthOnce(namespace, health => health.findings.length === 0);

  const events = (await lab.list({ ...kinds.event, namespace })).filter(event =>
    event.metadata.name.includes(operation.id),
  );
  expect(events.map(event => event.reason).sort()).toEqual([
    'OperationStarted',
    'OperationSucceeded',
  ]);
  expect(events[0].message).toMatch(
    /purge-job of Job\/failed-teardown\/delete-package.*user:default\/owner/,
  );
  expect(
    audits.filter(
      ({ operationId, eventId }) =>
        operationId === operation.id && eventId !== 'operation-read',
    ),
  ).toMatchObject([
    { eventId: 'operation-start', status: 'succeeded', action },
    {
      eventId: 'operation-end',
      status: 'succeeded',
      startedBy: 'user:default/owner',
    },
  ]);
});

it('reruns a Job, and reports its failure and then its success', async () => {
  const ref = await finishedJob(lab, 'jobs', 'flaky', {
    script: {
      'fail-attempts': 2,
      'exit-code': 7,
      'termination-message': 'the queue is full',
    },
  });
  const before = await uidOf(ref);

  const second = await owner.run('jobs', 'rerun-job', targetOf(ref));
  expect(second).toMatchObject({
    state: 'failed',
    findings: [{ code: 'job.failed' }],
  });
  expect(JSON.stringify(second.findings)).toMatch(/code 7.*the queue is full/);
  expect(await uidOf(ref)).not.toBe(before);

  expect(await owner.run('jobs', 'rerun-job', targetOf(ref))).toMatchObject({
    ...succeeded(/flaky.*succeeded/),
    findings: [],
  });
  expect(await lab.list({ ...kinds.pod, namespace: 'jobs' })).toHaveLength(1);
});

it('retries stuck-release in vain, then uninstalls it, and it comes back ready', async () => {
  const ref = releaseIn('stuck-release', 'storage-driver');
  const retry = await owner.run(
    'stuck-release',
    'retry-release',
    targetOf(ref),
  );
  expect(retry).toMatchObject({
    state: 'failed',
    outcome: expect.stringMatching(/failed again/),
  });
  expect(retry.findings).not.toEqual([]);

  const before = await uidOf(ref);
  await addTopologyLabels(lab);
  await waitForCondition(lab, ref, 'Stalled');
  // The release changes between the check and the delete, so both have to be repeated.
  recorder.intercept = async ({ method }) => {
    if (method !== 'DELETE') return;
    recorder.intercept = undefined;
    await lab.patch(ref, { metadata: { labels: { touched: 'yes' } } });
  };
  expect(
    await owner.run('stuck-release', 'uninstall-release', targetOf(ref)),
  ).toMatchObject(succeeded(/is ready/));
  expect(
    recorder.writes
      .filter(({ method }) => method === 'DELETE')
      .map(({ status }) => status),
  ).toEqual([409, 200]);
  expect(await uidOf(ref)).not.toBe(before);
  await backend.healthOnce(
    'stuck-release',
    ({ health }) => health === 'healthy',
  );
});

it('keeps a file through an uninstall, for the pod that the parent brings back', async () => {
  const before = await putFile('managed');
  expect(
    await owner.run(
      'managed',
      'uninstall-release',
      targetOf(releaseIn('managed')),
    ),
  ).toMatchObject(succeeded(/bound to the new/));
  const { claim, log } = await dataOf('managed');
  expect(claim.metadata.uid).not.toBe(before.metadata.uid);
  expect(log).toContain('the orders of managed');
});

describe('a backend that is killed', () => {
  const leases = () => db('leases').whereLike('resource', 'operation:%');

  /** Fenced off first, the old backend can save nothing on its way out, as after a crash. */
  async function killAndRestart(whileDown) {
    await leases().update({
      holder: 'killed',
      expires_at: Number.MAX_SAFE_INTEGER,
    });
    await backend.stop();
    await whileDown();
    await leases().update({ expires_at: 0 });
    await start(false);
  }

  /** Kills the backend twice at each write: before it arrives, and before its answer does. It also dies once in each wait. */
  async function runThroughKills(entity, action, ref) {
    const attempts = new Map();
    const waits = new Set();
    const kills = [];
    let lost;
    recorder.intercept = call => {
      if (call.method === 'GET' || /dryRun|\/events$/.test(call.path))
        return undefined;
      const fields =
        call.method === 'PATCH' && call.body.slice(-2).map(({ path }) => path);
      const write = `${call.method} ${call.path} ${fields}`;
      attempts.set(write, (attempts.get(write) ?? 0) + 1);
      const verdict = ['drop', 'mute'][attempts.get(write) - 1];
      if (verdict) lost = { call, verdict };
      return verdict;
    };

    const { id } = await owner.start(entity, action, targetOf(ref));
    const hasLostOne = () =>
      lost && (lost.verdict === 'drop' || lost.call.status);
    const newWait = ({ steps }) =>
      steps.findIndex(
        ({ verb, state }, index) =>
          verb === 'wait' && state === 'running' && !waits.has(index),
      );
    const noteKill = () => {
      kills.push(lost?.verdict ?? 'wait');
      lost = undefined;
    };
    for (;;) {
      const operation = await owner.until(
        { id },
        now => now.state !== 'running' || hasLostOne() || newWait(now) >= 0,
      );
      if (operation.state !== 'running') return { operation, kills };
      waits.add(newWait(operation));
      await killAndRestart(noteKill);
    }
  }

  const count = (items, wanted) => items.filter(item => item === wanted).length;
  const endsOf = ({ id }) =>
    audits.filter(
      ({ eventId, operationId }) =>
        eventId === 'operation-end' && operationId === id,
    );

  it('finishes an uninstall without a parent once, and the file is there for the new pod', async () => {
    const before = await putFile('orphan');
    const { operation, kills } = await runThroughKills(
      'orphan',
      'uninstall-release',
      releaseIn('orphan'),
    );

    expect(operation).toMatchObject(succeeded(/is ready.*bound to the new/));
    expect([count(kills, 'drop'), count(kills, 'mute')]).toEqual([4, 4]);
    expect(recorder.changes()).toEqual([
      'PATCH persistentvolumes',
      'DELETE helmreleases',
      'PATCH persistentvolumes',
      'POST helmreleases',
    ]);
    expect(endsOf(operation)).toHaveLength(1);
    const { claim, log } = await dataOf('orphan');
    expect(claim.metadata.uid).not.toBe(before.metadata.uid);
    expect(log).toContain('the orders of orphan');
  });

  it('finishes a retry once', async () => {
    const pods = { ...kinds.pod, namespace: 'retried' };
    await putFile('retried');
    // By now the pod's back-off may be longer than the upgrade's timeout.
    const [crashing] = await lab.list({ ...pods, labelSelector: 'app=web' });
    await lab.delete({ ...pods, name: crashing.metadata.name });
    const { operation, kills } = await runThroughKills(
      'retried',
      'retry-release',
      releaseIn('retried'),
    );
    expect(operation).toMatchObject(succeeded(/is ready/));
    expect(kills).toEqual(expect.arrayContaining(['drop', 'mute']));
    expect(count(recorder.changes(), 'PATCH helmreleases')).toBe(1);
  });

  it('finishes a rerun once', async () => {
    const ref = await finishedJob(lab, 'jobs', 'once', {
      script: { 'run-seconds': 2 },
    });
    const { operation, kills } = await runThroughKills(
      'jobs',
      'rerun-job',
      ref,
    );
    expect(operation).toMatchObject({
      ...succeeded(/succeeded/),
      saved: [{ ref: { name: 'once' } }],
    });
    expect(kills).toEqual(expect.arrayContaining(['drop', 'mute', 'wait']));
    expect(recorder.changes()).toEqual(['DELETE jobs', 'POST jobs']);
    expect(endsOf(operation)).toHaveLength(1);
    await waitFor(
      'the lease to be given up',
      async () => (await leases()).length === 0,
    );
  });
});
