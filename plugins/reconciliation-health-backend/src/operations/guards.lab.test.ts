import { mockCredentials } from '@backstage/backend-test-utils';
import {
  deployment,
  kinds,
  startLab,
  waitFor,
} from 'reconciliation-health-lab';
import { databases } from '../__testUtils__/databases';
import { CLUSTER, component, ID } from '../__testUtils__/fixtures';
import {
  annotate,
  claim,
  finishedJob,
  heldClaim,
  mounting,
  ownedNamespace,
  OWNERS,
  PROTECT,
  targetOf,
} from '../__testUtils__/labObjects';
import { startActing } from '../__testUtils__/startActing';
import { startRecorder } from '../__testUtils__/startRecorder';

jest.setTimeout(120_000);

// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const entities = [
  component('shop', { [ID]: 'shop' }),
  component('alias', { [ID]: 'shop' }),
  component('hidden', { [ID]: 'shop' }),
  component('elsewhere', { [ID]: 'shop', [CLUSTER]: 'production' }),
  component('impostor', { [ID]: 'shop' }, 'group:default/team-b'),
  component('shared', { [ID]: 'shared' }, 'group:default/team-b'),
  component('fleeting', { [ID]: 'fleeting' }),
  component('other', { [ID]: 'other' }),
];
const catalog = {
  getEntityByRef: async (ref, { credentials }) =>
    ref.endsWith('/hidden') && credentials.principal.type === 'user'
      ? undefined
      : entities.find(
          ({ metadata }) => ref === `component:default/${metadata.name}`,
        ),
};

let lab;
let recorder;
let db;
let backend;
let owner;
let old;

const start = (actions = {}) =>
  startActing({ lab, recorder, db, entities, catalog, actions });
const shopJob = (name, options = {}) => finishedJob(lab, 'shop', name, options);
const purge = (user, entity = 'shop', ref = old) =>
  user.plan(entity, 'purge-job', targetOf(ref));
const codesOf = plan => plan.blockers.map(({ code }) => code);
const errorOf = promise =>
  promise.then(
    () => undefined,
    error => error,
  );
const refusal = (statusCode, words = /./) => ({
  statusCode,
  body: { error: { message: expect.stringMatching(words) } },
});

async function withBackend(actions, use) {
  const other = await start(actions);
  await use(other).finally(other.stop);
}

beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'argo', 'platform'] });
  recorder = await startRecorder(lab);
  await lab.apply([
    ownedNamespace('shop'),
    ownedNamespace('shared', 'team-a,team-b'),
    ownedNamespace('vault', 'team-b'),
  ]);
  old = await shopJob('old');
  db = await databases.init(databaseId);
  backend = await start({ servicePrincipals: ['external:janitor'] });
  owner = backend.as('owner');
}, 300_000);
beforeEach(() => recorder.reset());
afterAll(async () => {
  await backend?.stop();
  await recorder?.stop();
  await lab?.stop();
});

describe('nothing is written when', () => {
  /** What reached the cluster, and what could still reach it. */
  const effects = async () => [
    ...recorder.writes,
    ...(await db('operations').select('id')),
  ];

  it('actions are off, also for a plan made while they were on', async () => {
    const plan = await purge(owner);
    await withBackend({ clusters: [] }, async off => {
      await expect(purge(off.as('owner'))).rejects.toMatchObject(
        refusal(403, /Actions are off.*actions\.clusters/),
      );
      await expect(off.as('owner').confirm(plan)).rejects.toMatchObject(
        refusal(403, /Actions are off/),
      );
    });
    expect(await effects()).toEqual([]);
  });

  it.each([
    [
      'there is no user',
      () => backend.withToken(undefined),
      'shop',
      refusal(401),
    ],
    [
      'a service is not listed',
      () => backend.withToken(mockCredentials.service.token()),
      'shop',
      refusal(403, /servicePrincipals/),
    ],
    [
      'permission is denied',
      () => backend.as('denied'),
      'shop',
      refusal(403, /action\.purge-job/),
    ],
    [
      'a condition does not hold',
      () => backend.as('shop-only'),
      'alias',
      refusal(403, /action\.purge-job/),
    ],
    ['the catalog hides the entity', () => owner, 'hidden', refusal(404)],
    [
      'the entity is in another cluster',
      () => owner,
      'elsewhere',
      refusal(403, /not in cluster/),
    ],
    [
      'the policy allows all, but the cluster has not consented',
      () => backend.as('outsider'),
      'shop',
      refusal(403, /not listed as owners/),
    ],
    [
      "an entity claims another team's labels",
      () => backend.as('outsider'),
      'impostor',
      refusal(403, /not listed as owners/),
    ],
    [
      "the target is not the entity's",
      () => owner,
      'other',
      refusal(403, /not among the objects/),
    ],
  ])('%s', async (_, user, entity, expected) => {
    const error = await errorOf(purge(user(), entity));
    expect(error).toMatchObject(expected);
    expect(error.body.plan).toBeUndefined();
    expect(await effects()).toEqual([]);
  });

  it("an entity claims another team's labels in a shared namespace", async () => {
    const theirs = await finishedJob(lab, 'shared', 'report', {
      metadata: { annotations: { [OWNERS]: 'team-a' } },
    });
    for (const target of [targetOf(theirs), undefined]) {
      await expect(
        backend.as('outsider').plan('shared', 'purge-job', target),
      ).rejects.toMatchObject(refusal(403, /not listed as owners/));
    }
    expect(backend.audits.at(-1)).toMatchObject({
      eventId: 'plan-create',
      status: 'failed',
      error: expect.stringMatching(/not listed as owners/),
    });
    expect(await effects()).toEqual([]);
  });

  it("a claim merely names someone else's volume", async () => {
    const theirs = await heldClaim(lab, 'vault', 'ledger');
    const ref = { ...kinds.claim, namespace: 'shop', name: 'grab' };
    const { container, pod } = mounting('grab');
    await lab.apply([
      claim('shop', 'grab', { volumeName: theirs.volume.name }),
      {
        ...kinds.pod,
        metadata: { namespace: 'shop', name: 'grabber' },
        spec: {
          ...pod,
          nodeName: (await lab.list(kinds.node))[0].metadata.name,
          restartPolicy: 'Never',
          containers: [{ name: 'main', image: 'task', ...container }],
        },
      },
    ]);
    await lab.patch(
      { ...kinds.pod, namespace: 'shop', name: 'grabber' },
      { status: { phase: 'Succeeded' } },
      'status',
    );
    await lab.delete(ref);

    const plan = await owner.plan('shop', 'release-claim', targetOf(ref));
    expect(codesOf(plan)).toContain('volume-not-verified');
    await expect(owner.confirm(plan)).rejects.toMatchObject(
      refusal(409, /blocked/),
    );
    expect(await effects()).toEqual([]);
  });

  it('the plan has expired', async () => {
    await withBackend({ planExpiry: { milliseconds: 1 } }, async hasty => {
      await expect(
        owner.confirm(await purge(hasty.as('owner'))),
      ).rejects.toMatchObject(refusal(410, /expired/));
    });
    expect(await effects()).toEqual([]);
  });

  it("the plan is someone else's, or the confirmation is wrong", async () => {
    const plan = await purge(owner);
    await expect(backend.as('admin').confirm(plan)).rejects.toMatchObject(
      refusal(404),
    );
    for (const confirmation of ['', 'OLD', 'shop']) {
      await expect(owner.confirm(plan, { confirmation })).rejects.toMatchObject(
        refusal(400, /confirmation is wrong/),
      );
    }
    expect(await effects()).toEqual([]);
  });

  it('an unknown effect is not acknowledged', async () => {
    const hook = await shopJob('hook', {
      metadata: { annotations: { 'helm.sh/hook': 'pre-install' } },
    });
    const plan = await owner.plan('shop', 'rerun-job', targetOf(hook));
    await expect(
      owner.confirm(plan, { acknowledged: ['hook'] }),
    ).rejects.toMatchObject(refusal(400, /Job\/shop\/hook/));
    expect(await effects()).toEqual([]);
  });

  it('the plan has changed', async () => {
    const plan = await owner.plan('shop', 'purge-job');
    await shopJob('newcomer');
    const error = await errorOf(owner.confirm(plan));
    expect(error.name).toBe('PlanChangedError');
    expect(error.plan.removes).toContainEqual(
      expect.objectContaining({ name: 'newcomer' }),
    );
    expect(await effects()).toEqual([]);
  });

  it('the object was replaced under the same name', async () => {
    const ref = await shopJob('twin');
    const plan = await purge(owner, 'shop', ref);
    await lab.delete(ref, { propagationPolicy: 'Background' });
    await shopJob('twin');
    await expect(owner.confirm(plan)).rejects.toMatchObject({
      name: 'PlanChangedError',
    });
    expect(await effects()).toEqual([]);
  });

  it.each([
    ['the target', () => old],
    ['its namespace', () => ({ ...kinds.namespace, name: 'shop' })],
  ])('%s is protected', async (_, ref) => {
    const plan = await purge(owner);
    await annotate(lab, ref(), { [PROTECT]: 'true' });
    const changed = await errorOf(owner.confirm(plan));
    const blocked = await errorOf(owner.confirm(changed.plan));
    await annotate(lab, ref(), { [PROTECT]: null });
    expect(codesOf(changed.plan)).toEqual(['protected']);
    expect(blocked).toMatchObject(refusal(409, /protected/));
    expect(await effects()).toEqual([]);
  });

  it('consent was withdrawn after planning', async () => {
    const plan = await purge(owner);
    await annotate(lab, old, { [OWNERS]: 'team-b' });
    const error = await errorOf(owner.confirm(plan));
    await annotate(lab, old, { [OWNERS]: null });
    expect(error).toMatchObject(refusal(403, /not listed as owners/));
    expect(await effects()).toEqual([]);
  });

  it('a read failed', async () => {
    const plan = await purge(owner);
    recorder.intercept = ({ path }) =>
      path.includes('/configmaps') ? 403 : undefined;
    expect(codesOf((await errorOf(owner.confirm(plan))).plan)).toContain(
      'incomplete-read',
    );
    recorder.intercept = () => 401;
    await expect(owner.confirm(plan)).rejects.toMatchObject(
      refusal(503, /could not be read/),
    );
    expect(await effects()).toEqual([]);
  });

  it('a running pod holds the claim', async () => {
    const ref = { ...kinds.claim, namespace: 'shop', name: 'busy' };
    await lab.apply([
      claim('shop', 'busy'),
      deployment('shop', 'server', mounting('busy')),
    ]);
    await waitFor(
      'the server to run',
      async () =>
        (
          await lab.get({
            ...kinds.deployment,
            namespace: 'shop',
            name: 'server',
          })
        ).status?.readyReplicas,
    );
    await lab.delete(ref);
    expect(
      codesOf(await owner.plan('shop', 'release-claim', targetOf(ref))),
    ).toContain('holder-running');
    expect(await effects()).toEqual([]);
  });

  it('there is no key for a saved copy', async () => {
    await withBackend({ encryptionKey: undefined }, async keyless => {
      const plan = await keyless
        .as('owner')
        .plan('shop', 'rerun-job', targetOf(old));
      expect(codesOf(plan)).toEqual(['no-encryption-key']);
      await expect(keyless.as('owner').confirm(plan)).rejects.toMatchObject(
        refusal(409, /encryptionKey/),
      );
    });
    expect(await effects()).toEqual([]);
  });
});

describe('with the permission and the consent', () => {
  it('lets an admin and a listed service plan without consent', async () => {
    const janitor = mockCredentials.service.token({
      onBehalfOf: mockCredentials.service('external:janitor'),
      targetPluginId: 'reconciliation-health',
    });
    for (const user of [backend.as('admin'), backend.withToken(janitor)]) {
      expect((await purge(user)).steps[0]).toMatchObject({
        verb: 'delete',
        ref: { name: 'old' },
      });
    }
  });

  it('says which actions are available, and what would enable the rest', async () => {
    const unavailable = async (user, entity) =>
      (await backend.as(user).availability(entity)).items.map(
        item => item.unavailable?.reason,
      );
    expect(await unavailable('shop-only', 'shop')).toEqual([
      ...Array(8).fill(undefined),
      expect.stringMatching(/permission .*reattach-data/),
      expect.stringMatching(/permission .*purge-data/),
      ...Array(5).fill(undefined),
    ]);
    expect(await unavailable('shop-only', 'alias')).toEqual(
      Array(15).fill(expect.stringMatching(/permission/)),
    );
  });

  it('starts one operation for a double click, and the recorder sees its writes', async () => {
    const plan = await purge(owner, 'shop', await shopJob('clicked'));
    const [first, second] = await Promise.all([
      owner.confirm(plan),
      owner.confirm(plan),
    ]);
    expect(second.id).toBe(first.id);
    expect((await owner.end(first)).state).toBe('succeeded');
    expect((await owner.confirm(plan)).id).toBe(first.id);
    expect(recorder.writes.map(({ method }) => method)).toEqual([
      'POST',
      'DELETE',
      'POST',
    ]);
    expect(recorder.writes[1].body.preconditions).toEqual({
      uid: plan.target.uid,
    });
  });

  it('starts one operation for two users at once, on overlapping objects', async () => {
    const ref = await shopJob('contested');
    const users = [owner, backend.as('colleague')];
    const plans = [
      await purge(owner, 'shop', ref),
      await users[1].plan('alias', 'rerun-job', targetOf(ref)),
    ];
    const results = await Promise.allSettled(
      users.map((user, index) => user.confirm(plans[index])),
    );
    const [winner, loser] = results.sort((a, b) =>
      a.status.localeCompare(b.status),
    );
    expect(loser.reason).toMatchObject({
      statusCode: 409,
      body: { operationId: winner.value.id },
    });
    await owner.end(winner.value);
    expect(
      recorder.changes().filter(change => change.startsWith('DELETE')),
    ).toHaveLength(1);
  });

  it('shows an operation only to those who hold both, also once its entity has gone', async () => {
    const { id } = await backend
      .as('admin')
      .run(
        'shop',
        'purge-job',
        targetOf(
          await shopJob('logged', { script: { log: 'a private line' } }),
        ),
      );
    const check = async () => {
      for (const name of ['owner', 'shop-only', 'admin']) {
        expect((await backend.as(name).read(id)).saved[0].logs[0].tail).toBe(
          'a private line',
        );
        expect(
          (await backend.as(name).list('shop', { limit: 1 })).items.map(
            item => item.id,
          ),
        ).toEqual([id]);
      }
      for (const name of ['outsider', 'denied']) {
        await expect(backend.as(name).read(id)).rejects.toMatchObject(
          refusal(403),
        );
        await expect(backend.as(name).cancel({ id })).rejects.toMatchObject(
          refusal(403),
        );
        expect(await backend.as(name).list('shop')).toEqual({ items: [] });
      }
    };
    await check();
    const removed = entities.shift();
    await check().finally(() => entities.unshift(removed));

    const { items } = await owner.list('shop');
    const { nextCursor: cursor } = await owner.list('shop', { limit: 1 });
    expect(items.length).toBeGreaterThan(1);
    expect(await owner.list('shop', { cursor })).toEqual({
      items: items.slice(1),
    });
  });
});

describe('once an operation runs', () => {
  /** Runs `change` between the confirmation and the first step. */
  function beforeFirstStep(change) {
    recorder.intercept = async ({ body }) => {
      if (body?.reason === 'OperationStarted') await change();
    };
  }

  it('stops at a guard that trips before the delete', async () => {
    const ref = await shopJob('late');
    beforeFirstStep(() => annotate(lab, ref, { [PROTECT]: 'true' }));
    expect(await owner.run('shop', 'purge-job', targetOf(ref))).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(/protected/),
    });
    expect(recorder.changes()).toEqual([]);
  });

  it('leaves alone an object that is replaced just before the delete arrives', async () => {
    const ref = await shopJob('swapped');
    recorder.intercept = async ({ method }) => {
      if (method !== 'DELETE') return;
      await lab.delete(ref, { propagationPolicy: 'Background' });
      await shopJob('swapped');
    };
    expect(await owner.run('shop', 'purge-job', targetOf(ref))).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(/replaced/),
    });
    expect(recorder.changes()).toEqual([]);
  });

  it('holds while a read fails, and can be cancelled there', async () => {
    beforeFirstStep(() => {
      recorder.intercept = ({ path }) =>
        path.includes('/configmaps') ? 403 : undefined;
    });
    const operation = await owner.start('shop', 'purge-job', targetOf(old));
    await owner.until(operation, ({ steps }) =>
      /Trying again.*ConfigMap/.test(steps[0].detail),
    );
    await backend.as('colleague').cancel(operation);
    expect(await owner.end(operation)).toMatchObject({
      state: 'cancelled',
      cancelledBy: 'user:default/colleague',
    });
    expect(recorder.changes()).toEqual([]);
  });

  it('does not take a failed read for "gone", and reports what comes back', async () => {
    const ref = await shopJob('phoenix');
    recorder.intercept = ({ method, path }) =>
      method === 'GET' &&
      path.endsWith('/phoenix') &&
      recorder.changes().length > 0
        ? 403
        : undefined;
    const operation = await owner.start('shop', 'purge-job', targetOf(ref));
    await owner.until(operation, ({ steps }) =>
      /Trying again/.test(steps[1].detail),
    );
    await waitFor('the Job to go', async () => !(await lab.get(ref)));
    await shopJob('phoenix');
    expect((await owner.read(operation.id)).steps[1].state).toBe('running');
    recorder.intercept = undefined;
    expect(await owner.end(operation)).toMatchObject({
      state: 'failed',
      outcome: expect.stringMatching(/created.*phoenix.*again/),
    });
  });

  it('does not delete what it could not create again, and needs no Event', async () => {
    recorder.intercept = ({ method }) => (method === 'POST' ? 422 : undefined);
    const { state, outcome } = await owner.run(
      'shop',
      'rerun-job',
      targetOf(old),
    );
    expect([state, outcome]).toEqual([
      'failed',
      expect.stringMatching(/could not be created again.*422/),
    ]);
    expect(outcome).not.toContain('refused:');
    expect(recorder.writes).toEqual([]);
  });

  it('keeps the only copy, secret and uncancellable, while creating it is refused', async () => {
    const secret = 'plum-orchard-seventeen';
    const ref = await shopJob('precious', {
      container: { env: [{ name: 'SETTING', value: secret }] },
    });
    recorder.intercept = ({ method, path }) =>
      method === 'POST' && path.endsWith('/jobs') ? 403 : undefined;
    const operation = await owner.start('shop', 'rerun-job', targetOf(ref));
    const held = await owner.until(operation, ({ steps }) =>
      /403/.test(steps[2].detail),
    );
    await expect(owner.cancel(operation)).rejects.toMatchObject(
      refusal(409, /only copy/),
    );
    const row = () => db('operations').where({ id: operation.id }).first();
    expect((await row()).copies).toContain('precious');
    expect(
      JSON.stringify([held, await row(), backend.logs, backend.audits]),
    ).not.toMatch(/plum-orchard|refused: .*batch\/v1","meta/);

    recorder.intercept = undefined;
    expect((await owner.end(operation)).state).toBe('succeeded');
    expect(
      (await lab.get(ref)).spec.template.spec.containers[0].env[0].value,
    ).toBe(secret);
    expect((await row()).copies).toBeNull();
  });

  it('puts lost retention back while it waits, and still reserves the volume', async () => {
    const { ref, volume } = await heldClaim(lab, 'shop', 'slow');
    const [pod] = await lab.list({
      ...kinds.pod,
      namespace: 'shop',
      labelSelector: 'app=slow-writer',
    });
    const podRef = { ...kinds.pod, namespace: 'shop', name: pod.metadata.name };
    // A terminating claim takes no new finalizer, so the wait is drawn out by losing the delete.
    recorder.intercept = ({ method }) =>
      method === 'DELETE' ? 200 : undefined;
    const operation = await owner.start('shop', 'release-claim', targetOf(ref));
    await owner.until(operation, ({ steps }) => steps[2].state === 'running');
    await lab.patch(volume, {
      spec: { persistentVolumeReclaimPolicy: 'Delete' },
    });
    await owner.until(operation, ({ warnings }) =>
      warnings.some(({ code }) => code === 'retention-restored'),
    );
    await expect(owner.cancel(operation)).rejects.toMatchObject(
      refusal(409, /reserved/),
    );

    await lab.delete(podRef);
    expect(await owner.end(operation)).toMatchObject({
      state: 'succeeded',
      outcome: expect.stringMatching(/set back to Retain/),
    });
    const { spec } = await lab.get(volume);
    expect([
      spec.persistentVolumeReclaimPolicy,
      spec.claimRef.name,
      spec.claimRef.uid,
    ]).toEqual(['Retain', 'slow', undefined]);
  });

  it('reserves no volume for a namespace that has changed hands', async () => {
    const namespace = { ...kinds.namespace, name: 'fleeting' };
    await lab.apply(ownedNamespace('fleeting'));
    const { ref, volume } = await heldClaim(lab, 'fleeting', 'diary');
    const { uid } = (await lab.get(ref)).metadata;
    recorder.intercept = ({ path }) =>
      path.endsWith('/diary') ? 403 : undefined;
    const operation = await owner.start(
      'fleeting',
      'release-claim',
      targetOf(ref),
    );
    await owner.until(operation, ({ steps }) => steps[2].state === 'running');
    await lab.delete(namespace);
    await waitFor(
      'the namespace to go',
      async () => !(await lab.get(namespace)),
      60_000,
    );
    await lab.apply(ownedNamespace('fleeting', 'team-b'));
    recorder.intercept = undefined;

    expect((await owner.end(operation)).steps[3].state).toBe('skipped');
    expect(await lab.get(volume)).toMatchObject({
      spec: { claimRef: { uid } },
      status: { phase: 'Released' },
    });
  });
});
