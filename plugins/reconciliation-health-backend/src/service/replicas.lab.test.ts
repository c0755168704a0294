import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds, startLab, waitFor } from 'reconciliation-health-lab';
import { databases } from '../__testUtils__/databases';
import { ID } from '../__testUtils__/fixtures';
import {
  finishedJob,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import { startRecorder } from '../__testUtils__/startRecorder';
import { startReplica } from '../__testUtils__/startReplica';

jest.setTimeout(400_000);

const MINUTE = 60_000;
const API = '/reconciliation-health';
/** One lab under four names. */
const clusters = ['one', 'two', 'three', 'four'];
const failing = { script: { 'exit-code': 1 } };
const hasPostgres = databases.supports('POSTGRES_15');

let lab;
let admin;
let replicas = [];
const recorders = [];

const table = name => admin(name).withSchema('reconciliation-health');

async function addReplica() {
  const recorder = await startRecorder(lab);
  recorders.push(recorder);
  const { host, port, user, password, database } =
    admin.client.connectionSettings;
  const { url, caData } = lab;
  const replica = await startReplica(lab.dir, {
    backend: {
      database: {
        client: 'pg',
        pluginDivisionMode: 'schema',
        connection: { host, port, user, password, database },
      },
    },
    catalog: {
      locations: [
        join(__dirname, '../../../../examples/org.yaml'),
        join(lab.dir, 'shop.yaml'),
      ].map(target => ({ type: 'file', target })),
    },
    reconciliationHealth: {
      clusters: clusters.map(name => ({
        name,
        url,
        caData,
        token: lab.token('reader'),
      })),
      actions: {
        encryptionKey: 'a key that is long enough for the tests',
        clusters: [
          {
            name: 'one',
            url: recorder.url,
            skipTLSVerify: true,
            token: lab.token('actor'),
          },
        ],
      },
    },
  });
  replicas.push({ ...replica, recorder });
  await replica.ready();
}

async function untilShared(...counts) {
  await waitFor(
    `the clusters to be shared as ${counts}`,
    async () => {
      const rows = await table('leases')
        .whereLike('resource', 'cluster:%')
        .where('expires_at', '>', Date.now())
        .groupBy('holder')
        .count();
      return rows.map(({ count }) => count).join() === counts.join();
    },
    MINUTE,
  );
}

/** What fails before a cluster was searched for the entity is told in a digest, not one by one. */
function untilSearched() {
  return waitFor('every cluster to be searched for the entity', async () => {
    const { revision } = await table('entities').first();
    return !(await table('clusters')
      .where('entities_revision', '<', revision)
      .first());
  });
}

/** Resolves once every cluster has been read since `since`, and shows these Jobs as failed. */
function untilShown({ call }, names, since = 0) {
  return waitFor(
    `every cluster to show ${names}`,
    async () => {
      const body = await call(`${API}/entities/component/default/shop/health`);
      const failed = body.findings.filter(({ code }) => code === 'job.failed');
      return (
        body.clusters.every(
          ({ observedAt }) => Date.parse(observedAt) > since,
        ) &&
        failed
          .map(({ chain }) => chain[0].name)
          .sort()
          .join() === names.flatMap(name => clusters.map(() => name)).join()
      );
    },
    MINUTE,
  );
}

async function start({ call }, action, job) {
  const { id, confirmation, unknownEffects } = await call(`${API}/plans`, {
    entityRef: 'component:default/shop',
    cluster: 'one',
    action,
    target: targetOf(job),
  });
  const acknowledged = unknownEffects.map(({ name }) => name);
  return call(`${API}/operations`, { planId: id, confirmation, acknowledged });
}

const ended = ({ call }, { id }) =>
  waitFor(
    'the operation to end',
    async () => {
      const operation = await call(`${API}/operations/${id}`);
      return operation.state !== 'running' && operation;
    },
    MINUTE,
  );

/** Waits for those that are expected. The notifications plugin marks one that was sent twice as updated. */
async function notified({ call }, count) {
  const list = async () =>
    (await call('/notifications/notifications?limit=100')).notifications;
  await waitFor(`${count} notifications`, async () => {
    const titles = (await list()).map(({ payload }) => payload.title);
    if (titles.length < count) throw new Error(`got ${JSON.stringify(titles)}`);
    return true;
  });
  await waitFor(
    'the outbox to be empty',
    async () => !(await table('outbox').whereNotNull('due_at').first()),
  );
  return (await list())
    .map(
      ({ payload, updated }) =>
        `${payload.title.split(':')[0]}${updated ? ' again' : ''}`,
    )
    .sort();
}

(hasPostgres ? describe : describe.skip)(
  'two backends on one PostgreSQL',
  () => {
    beforeAll(async () => {
      lab = await startLab({ without: ['flux', 'argo', 'platform'] });
      admin = await databases.init('POSTGRES_15');
      writeFileSync(
        join(lab.dir, 'shop.yaml'),
        JSON.stringify({
          apiVersion: 'backstage.io/v1alpha1',
          kind: 'Component',
          metadata: { name: 'shop', annotations: { [ID]: 'shop' } },
          spec: { type: 'service', lifecycle: 'production', owner: 'team-a' },
        }),
      );
      await lab.apply(ownedNamespace('shop'));
      await addReplica();
      await untilShared(4);
      await addReplica();
      await untilShared(2, 2);
      await waitFor('the entity’s owner to be known', async () => {
        await untilShown(replicas[0], []);
        return (await replicas[0].call(`${API}/overview`)).items[0]?.owner;
      });
      await untilSearched();
    }, 600_000);
    afterAll(async () => {
      await Promise.all(replicas.map(replica => replica.kill()));
      await Promise.all(recorders.map(recorder => recorder.stop()));
      await lab?.stop();
    });

    it('take over the clusters and the operation of one that is killed, and repeat nothing', async () => {
      const held = await finishedJob(lab, 'shop', 'held', {
        metadata: { finalizers: ['example.com/hold'] },
      });
      await finishedJob(lab, 'shop', 'broken', failing);
      for (const replica of replicas) await untilShown(replica, ['broken']);
      const opened = await notified(replicas[0], clusters.length);
      expect(replicas[0].logs()).not.toContain('on the main thread');

      const operation = await start(replicas[0], 'purge-job', held);
      const victim = await waitFor('the delete', () =>
        replicas.find(({ recorder }) => recorder.changes().length > 0),
      );
      const [survivor] = (replicas = replicas.filter(one => one !== victim));
      await waitFor('the delete to be saved', async () => {
        const { steps } = await survivor.call(
          `${API}/operations/${operation.id}`,
        );
        return steps[0].state === 'done';
      });
      await victim.kill();
      const killedAt = Date.now();
      await lab.patch(held, { metadata: { finalizers: null } });

      await untilShown(survivor, ['broken'], killedAt);
      expect(await ended(survivor, operation)).toMatchObject({
        state: 'succeeded',
      });
      expect(Date.now() - killedAt).toBeLessThan(MINUTE);
      await untilShared(4);
      expect(recorders.flatMap(one => one.changes())).toEqual(['DELETE jobs']);
      expect(await notified(survivor, opened.length + 1)).toEqual(
        [
          ...clusters.map(() => 'Job broken failed'),
          'Purge Job held succeeded',
        ].map(title => expect.stringMatching(`^${title}(?!.* again$)`)),
      );
    });

    it('let one that wakes from a pause change nothing', async () => {
      await addReplica();
      await untilShared(2, 2);
      const job = await finishedJob(lab, 'shop', 'nightly');
      recorders.forEach(recorder => recorder.reset());

      // The first delete stays on its way for as long as its sender is paused.
      let sleeper;
      let wake;
      const awake = new Promise(resolve => (wake = resolve));
      const holdDelete =
        replica =>
        async ({ method }) => {
          if (method !== 'DELETE' || sleeper) return;
          sleeper = replica;
          replica.signal('SIGSTOP');
          await awake;
        };
      for (const replica of replicas)
        replica.recorder.intercept = holdDelete(replica);
      const starting = start(replicas[0], 'rerun-job', job);
      await waitFor('the pause', () => sleeper);
      const pausedAt = Date.now();
      const other = replicas.find(one => one !== sleeper);
      const operation = await table('operations')
        .where({ state: 'running' })
        .first('id');

      // The sleeper's snapshots still hold this Job.
      await lab.delete({ ...kinds.job, namespace: 'shop', name: 'broken' });
      expect(await ended(other, operation)).toMatchObject({
        state: 'succeeded',
      });
      await untilShown(other, [], pausedAt);
      const told = await notified(other, 2 * clusters.length + 2);
      const stored = async () => [
        await table('operations').orderBy('id'),
        await table('entity_findings').orderBy([
          'cluster',
          'finding_key',
          'first_seen_at',
        ]),
        (await lab.get(job)).metadata,
      ];
      const before = await stored();

      const logged = sleeper.logs().length;
      sleeper.signal('SIGCONT');
      wake();
      await starting;
      const late = await waitFor('its delete', () =>
        sleeper.recorder.writes.find(
          ({ method, status }) => method === 'DELETE' && status,
        ),
      );
      await waitFor('it to scan again', () =>
        sleeper.logs().slice(logged).includes('Scanning the cluster'),
      );
      await untilShared(2, 2);
      await untilShown(sleeper, [], Date.now());

      expect(late.status).toBe(409);
      expect(sleeper.recorder.changes()).toEqual([]);
      expect(await stored()).toEqual(before);
      expect(await notified(sleeper, told.length)).toEqual(told);
    });
  },
);
