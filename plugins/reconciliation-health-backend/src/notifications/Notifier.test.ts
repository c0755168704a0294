import { mockServices } from '@backstage/backend-test-utils';
import { databases, migratedDatabase } from '../__testUtils__/databases';
import { component, finding, ID, report } from '../__testUtils__/fixtures';
import {
  addCluster,
  reporting,
  syncEntities,
} from '../__testUtils__/storeScan';
import { ClusterStore } from '../database/ClusterStore';
import { IncidentStore } from '../database/IncidentStore';
import { SilenceStore } from '../database/SilenceStore';
import { pruneHistory } from '../history/pruneHistory';
import { suffererWrites } from '../scan/store/scanWrites';
import { hash } from '../util/hash';
import { Notifier } from './Notifier';

jest.setTimeout(60_000);

const MINUTE = 60_000;
const settings = {
  admins: [],
  environments: [],
  staleAfterMs: Infinity,
  notifications: {
    enabled: true,
    settleMs: 2 * MINUTE,
    remindOfDataMs: 30 * 24 * 60 * MINUTE,
    healthTabPath: '/catalog/{namespace}/{kind}/{name}/health',
    overviewPath: '/overview',
  },
};
const named = (name, team = 'team-a') =>
  component(name, { [ID]: name }, `group:default/${team}`);
const broken = (...ids) =>
  report('degraded', {
    findings: ids.map(id => finding(id, { summary: `\`${id}\` failed.` })),
  });
const fine = report('healthy');

describe.each(databases.eachSupportedId())('on %s', id => {
  let db;
  let storeScan;
  let now;
  let sent;
  let failure;
  let published;
  let logger;

  const newNotifier = () =>
    new Notifier({
      db,
      logger,
      settings,
      events: { publish: async event => published.push(event) },
      notifications: {
        async send({ recipients, payload }) {
          if (failure) throw new Error(failure);
          sent.push({ to: recipients.entityRef.split('/')[1], ...payload });
        },
      },
    });

  /** A round each minute, each by a backend that has just started. Gives what was sent meanwhile. */
  async function pass(minutes) {
    sent = [];
    for (let minute = 0; minute <= minutes; minute++) {
      if (minute > 0) now += MINUTE;
      const notifier = newNotifier();
      await notifier.run();
      await notifier.stop();
    }
    return sent;
  }
  const titles = async minutes => (await pass(minutes)).map(one => one.title);
  const scan = (reports, status = {}) =>
    storeScan(reporting(reports), { now: ++now, ...status });

  async function start(firstReports = {}) {
    db = await migratedDatabase(id);
    now = Date.now();
    jest.spyOn(Date, 'now').mockImplementation(() => now);
    failure = undefined;
    published = [];
    logger = mockServices.logger.mock();
    await syncEntities(db, [named('api'), named('db'), named('etl', 'team-b')]);
    storeScan = await addCluster(db, 'one');
    await scan(firstReports);
  }
  afterEach(() => jest.restoreAllMocks());

  it('tells each owner of a cause once when it opens, and once when it resolves', async () => {
    await start();
    const all = { api: broken('x'), db: broken('x'), etl: broken('x') };
    await scan(all);
    expect(await pass(1)).toEqual([]);
    expect((await pass(1)).sort((a, b) => a.to.localeCompare(b.to))).toEqual([
      {
        to: 'team-a',
        title: 'x failed.',
        description: 'It affects api and db in cluster one.',
        link: expect.stringMatching(/^\/overview\?incident=[\w-]+$/),
        severity: 'high',
        topic: 'findings',
        metadata: { incidentId: published[0].eventPayload.incident.id },
        scope: expect.any(String),
      },
      expect.objectContaining({
        to: 'team-b',
        description: 'It affects etl in cluster one.',
        link: expect.stringContaining(
          '/catalog/default/component/etl/health?finding=x&cluster=one&incident=',
        ),
      }),
    ]);
    await scan(all);
    expect(await pass(10)).toEqual([]);

    await scan({ api: broken('x'), db: fine, etl: fine });
    expect(await pass(10)).toMatchObject([
      { to: 'team-b', title: 'Resolved: x failed.' },
    ]);
    await scan({ api: broken('y') });
    expect(
      (await pass(10)).find(one => one.severity === 'normal'),
    ).toMatchObject({
      description:
        'It no longer affects api and db in cluster one. Other incidents are still open.',
    });
  });

  it('sends one digest for a first scan, and one for a flood', async () => {
    await start({ api: broken('a', 'b'), db: broken('c') });
    expect(await titles(5)).toEqual(['3 incidents were found in a first scan']);
    const many = Array.from({ length: 11 }, (_, index) => `new-${index}`);
    await scan({ api: broken('a', 'b', ...many), db: broken('c') });
    expect(await titles(5)).toEqual(['11 incidents have opened']);
    await scan({});
    expect(await titles(5)).toEqual(['Resolved: 14 incidents']);
  });

  it('says nothing of a blip, or of what is only information', async () => {
    await start();
    const findings = [finding('note', { severity: 'info' })];
    await scan({ api: broken('x'), db: report('healthy', { findings }) });
    expect(await pass(1)).toEqual([]);
    await scan({ db: report('healthy', { findings }) });
    expect(await pass(10)).toEqual([]);
  });

  it.each([
    ['cannot be read', () => scan({ api: broken('x') }, { error: 'Down.' })],
    [
      'no longer shows the kind',
      () =>
        scan({
          api: report('unknown', {
            notChecked: [{ kind: 'Job', reason: 'Forbidden.', needed: true }],
          }),
        }),
    ],
    ['is retired', () => new ClusterStore(db).retire('one')],
    [
      'is searched with other annotations',
      async () => {
        await syncEntities(db, [component('api', { [ID]: 'other' })]);
        await scan({});
      },
    ],
  ])('calls nothing resolved when the cluster %s', async (_, happen) => {
    await start();
    await scan({ api: broken('x') });
    expect(await titles(3)).toEqual(['x failed.']);
    await happen();
    expect(await pass(10)).toEqual([]);
  });

  it('tells a new owner, and the old one nothing', async () => {
    await start();
    await scan({ api: broken('x') });
    await pass(3);
    await syncEntities(db, [named('api', 'team-c')]);
    expect(await pass(10)).toMatchObject([
      { to: 'team-c', title: 'x failed.' },
    ]);
  });

  it('holds a silenced finding back until the silence ends', async () => {
    await start();
    await scan({ api: broken('x') });
    const until = new Date(now + 10 * MINUTE).toISOString();
    await new SilenceStore(db).put({
      entityRef: 'component:default/api',
      cluster: 'one',
      findingKey: hash('x'),
      silence: { reason: 'Known.', until, createdBy: 'a', createdAt: until },
    });
    expect(await pass(9)).toEqual([]);
    expect(await titles(5)).toEqual(['x failed.']);
  });

  it.each([503, 404])(
    'sends later, and in order, what failed with %i',
    async status => {
      await start();
      await scan({ api: broken('x') });
      failure = `Request failed with status ${status}`;
      await pass(30);
      await scan({});
      await pass(3);
      failure = undefined;
      expect(await titles(20)).toEqual(['x failed.', 'Resolved: x failed.']);
      expect(logger.warn.mock.calls.length > 0).toBe(status !== 404);
    },
  );

  it('gives up after a day', async () => {
    await start();
    await scan({ api: broken('x') });
    failure = 'Request failed with status 404';
    await pass(3);
    now += 1440 * MINUTE;
    failure = undefined;
    expect(await pass(1)).toEqual([]);
  });

  it('repeats nothing for a cluster that was unlisted for a while', async () => {
    await start();
    await scan({ api: broken('x') });
    await pass(3);
    await new ClusterStore(db).retire('one');
    await pass(3);
    await new ClusterStore(db).put({ name: 'one', source: 'config' });
    expect(await pass(5)).toEqual([]);
  });

  it.each(['before', 'after'])(
    'closes an incident without proof where a cluster is forgotten %s the other recovers',
    async order => {
      await start();
      await scan({ api: broken('x') });
      const [own] = await new IncidentStore(db).sufferersIn(['one']);
      await new ClusterStore(db).put({ name: 'spoke', source: 'config' });
      const [, { rows }] = suffererWrites([
        { ...own, id: 'far', cluster: 'spoke' },
      ]);
      await db('sufferers').insert(rows);
      await pass(3);
      await new ClusterStore(db).retire('spoke');
      await pass(1);

      const recover = () => scan({ api: fine });
      if (order === 'after') await recover();
      await pruneHistory(db, now - MINUTE / 2);
      if (order === 'before') await recover();
      expect(await pass(10)).toEqual([]);
      expect(published.at(-1).eventPayload).toMatchObject({
        type: 'incident.closed',
        incident: { ending: 'unproven' },
      });
    },
  );

  it('calls it resolved only for the entities that were fixed', async () => {
    await start();
    await scan({ api: broken('x'), db: broken('x') });
    await pass(3);
    await syncEntities(db, [component('api', { [ID]: 'other' }), named('db')]);
    await scan({});
    expect(await pass(3)).toMatchObject([
      { description: 'It no longer affects db in cluster one.' },
    ]);
  });

  it('sends one update when a known cause spreads, saying who else', async () => {
    await start();
    await syncEntities(
      db,
      ['api', 'db', 'ui'].map(name => named(name)),
    );
    await scan({ api: broken('x') });
    await pass(3);
    await scan({ api: broken('x'), db: broken('x') });
    expect(await pass(1)).toEqual([]);
    await scan({ api: broken('x'), db: broken('x'), ui: broken('x') });
    expect(await pass(10)).toMatchObject([
      {
        title: 'Spreading: x failed.',
        description: 'It now also affects db and ui in cluster one.',
      },
    ]);
  });

  it('says once that it has become critical, however often that flips', async () => {
    await start();
    const at = severity => ({
      api: report('degraded', { findings: [finding('x', { severity })] }),
    });
    const told = [];
    for (const severity of ['warning', 'critical', 'warning', 'critical']) {
      await scan(at(severity));
      told.push(...(await pass(3)));
    }
    expect(told).toMatchObject([
      { title: 'It failed.', severity: 'high' },
      { title: 'Now critical: It failed.', severity: 'critical' },
    ]);
  });

  it('publishes an incident’s life as events, and says when it ends without proof', async () => {
    await start();
    for (const reports of [
      { api: broken('x') },
      { api: broken('x'), etl: broken('x') },
      { api: broken('y') },
    ]) {
      await scan(reports);
      await pass(1);
    }
    await syncEntities(db, []);
    await scan({});
    await pass(1);
    const lives = Map.groupBy(
      published,
      ({ eventPayload }) => eventPayload.incident.title,
    );
    const typesOf = title =>
      lives.get(title).map(({ eventPayload }) => eventPayload.type);
    expect(typesOf('`x` failed.')).toEqual([
      'incident.opened',
      'incident.updated',
      'incident.resolved',
    ]);
    expect(typesOf('`y` failed.')).toEqual([
      'incident.opened',
      'incident.closed',
    ]);
    expect(published[1]).toMatchObject({
      topic: 'reconciliation-health.incident',
      eventPayload: {
        owners: ['group:default/team-a', 'group:default/team-b'],
        link: `/overview?incident=${published[0].eventPayload.incident.id}`,
        incident: { state: 'open', entityCount: 2, silenced: false },
      },
    });
  });

  it('publishes events where notifications are off', async () => {
    await start();
    await scan({ api: broken('x') });
    jest.replaceProperty(settings.notifications, 'enabled', false);
    expect(await pass(5)).toEqual([]);
    expect(published).toHaveLength(1);
  });

  it('sends once from two replicas', async () => {
    await start();
    await scan({ api: broken('x') });
    await pass(1);
    now += MINUTE;
    const replicas = [newNotifier(), newNotifier()];
    await Promise.all(replicas.map(one => one.run()));
    await Promise.all(replicas.map(one => one.stop()));
    expect(sent).toHaveLength(1);
  });
});
