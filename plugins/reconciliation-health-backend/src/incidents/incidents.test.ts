import {
  incidentAcknowledgePermission,
  maintenanceSilencePermission,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { databases, migratedDatabase } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import {
  appliedBy,
  deploymentWith,
  iso,
  jobAt,
  manifest,
  MINUTE,
  nodeAt,
  podStatuses,
  releaseAt,
} from '../__testUtils__/manifestsAt';
import { assertAsSpecified } from '../__testUtils__/startBackend';
import { startReaders, userNamed } from '../__testUtils__/startReaders';
import { startScans } from '../__testUtils__/startScans';
import { pruneHistory } from '../history/pruneHistory';

jest.setTimeout(120_000);

const DAY = 1440 * MINUTE;
const named = (name, team = 'team-a') =>
  component(name, { [ID]: name }, `group:default/${team}`);
const entities = [named('cart'), named('pay'), named('etl', 'team-b')];
const users = {
  admin: { team: 'platform' },
  ann: { team: 'team-a' },
  bob: { team: 'team-b', hides: ['cart', 'pay'] },
  eve: {
    team: 'team-a',
    denies: [
      incidentAcknowledgePermission.name,
      maintenanceSilencePermission.name,
    ],
  },
};
const [admin, ann, bob, eve] = Object.keys(users).map(userNamed);

describe.each(databases.eachSupportedId())('on %s', id => {
  let db;
  let scans;
  let readers;
  let contents;
  let born;

  const app = (name, behaves = 'runs', from = born, node = 'node-1') =>
    deploymentWith(`${name}/web`, born, [
      {
        born: from,
        node,
        status: podStatuses[behaves](from, Date.now() + MINUTE),
      },
    ]);
  const lostNode = () => nodeAt('node-0', Date.now() - 6 * MINUTE, 'Unknown');
  const failedJob = (path, ago = 0) => jobAt(path, Date.now() - ago, 'Failed');
  const list = async (query = {}, user = admin) =>
    assertAsSpecified(
      'IncidentList',
      await readers.incidents.list(query, user),
    );
  const namesOf = ({ items }) =>
    items.map(one =>
      one.entities.map(({ entityRef }) => shortRef(entityRef)).join(),
    );
  const read = async ({ id: incidentId }, user = admin) =>
    assertAsSpecified(
      'Incident',
      await readers.incidentDesk.read(incidentId, user),
    );
  async function hold(minutes, ...objects) {
    contents.one = objects;
    await scans.pass(minutes, 'one');
  }

  beforeEach(async () => {
    db = await migratedDatabase(id);
    born = Date.now() - 30 * DAY;
    contents = { one: [] };
    scans = await startScans(db, { contents, entities });
    readers = startReaders(db, entities, users);
    await scans.scan('one');
  });
  afterEach(async () => {
    await scans.stop();
    jest.restoreAllMocks();
  });

  it('tells an incident’s story: who suffers, each explanation, the missing proof and the end', async () => {
    const began = Date.now() - 26 * MINUTE;
    await hold(1, app('cart', 'cannotPull', began, 'node-0'));
    await hold(
      1,
      lostNode(),
      app('cart', 'cannotPull', began, 'node-0'),
      app('etl', 'runs', born, 'node-0'),
    );
    const [own, ofNode] = (await list({ sort: 'oldest' })).items;
    expect(ofNode).toMatchObject({ code: 'node.not-ready', entityCount: 1 });
    expect(await read(own)).toMatchObject({
      since: iso(began),
      sufferers: [
        {
          entityRef: 'component:default/cart',
          objects: [{ kind: 'Deployment', name: 'web' }],
        },
      ],
      explanations: [
        { code: 'pod.image-pull', lastSeenAt: expect.any(String) },
        { code: 'node.not-ready', lastSeenAt: undefined },
      ],
    });
    expect(
      (await readers.overview.page({ text: 'cart' }, admin)).items[0]
        .worstFinding,
    ).toMatchObject({ code: 'node.not-ready', since: iso(began) });

    await hold(0.5, app('cart', 'cannotPull', Date.now() + 30_000));
    expect(await read(own)).toMatchObject({
      state: 'open',
      explained: false,
      sufferers: [{ waitsFor: 'Deployment `web` is still on its way.' }],
    });
    await hold(1, app('cart'));
    expect(await read(own)).toMatchObject({
      state: 'recovering',
      sufferers: [{ resolvesAt: expect.any(String) }],
    });
    await hold(2, app('cart'));
    expect(await read(own)).toMatchObject({
      state: 'resolved',
      ending: 'recovered',
      since: iso(began),
    });
    expect((await read(ofNode)).ending).toBe('removed');
    expect([
      (await list()).total,
      (await list({ state: 'ended' })).total,
    ]).toEqual([0, 2]);
  });

  it('counts no time as well in which the cluster could not be read', async () => {
    await hold(1, app('cart', 'cannotPull'));
    await hold(1, app('cart'));
    contents.one = new Error('Unreachable.');
    await scans.pass(10, 'one');
    expect((await list()).items[0].clusters).toEqual([
      { name: 'one', stale: true },
    ]);
    await hold(1.5, app('cart'));
    expect((await list()).items).toMatchObject([{ state: 'recovering' }]);
  });

  it('closes, and does not resolve, what has had neither a finding nor proof for a week', async () => {
    await hold(3, failedJob('cart/import'));
    await hold(1, jobAt('cart/import', Date.now()));
    const later = Date.now() + 8 * DAY;
    await scans.stop();
    contents.one = [jobAt('cart/import', later)];
    scans = await startScans(db, { contents, entities, start: later });
    await scans.pass(1, 'one');
    expect((await list({ state: 'ended' })).items).toMatchObject([
      { state: 'closed', ending: 'unproven' },
    ]);
    expect(scans.sent).toEqual([]);
  });

  it('sorts by impact, then age, and tells new from old', async () => {
    await hold(
      1,
      lostNode(),
      app('cart', 'runs', born, 'node-0'),
      app('pay', 'cannotPull', born, 'node-0'),
      app('etl', 'cannotPull', Date.now() - 2 * DAY),
      failedJob('cart/new'),
      failedJob('pay/old', 20 * DAY),
    );
    expect(namesOf(await list())).toEqual(['cart,pay', 'etl', 'pay', 'cart']);
    expect((await list()).items[0].title).not.toMatch(/web/);
    for (const [query, expected] of [
      [{ age: 'new' }, ['cart,pay', 'cart']],
      [{ age: 'recent' }, ['etl']],
      [{ age: 'chronic' }, ['pay']],
      [{ sort: 'newest', code: ['job.*'] }, ['cart', 'pay']],
      [{ owner: ['team-b'] }, ['etl']],
      [{ cluster: ['two'] }, []],
    ])
      expect([query, namesOf(await list(query))]).toEqual([query, expected]);
    const { nextCursor: cursor } = await list({ limit: 3 });
    expect(await list({ limit: 3, cursor })).toMatchObject({
      offset: 3,
      total: 4,
      items: [{ entityCount: 1 }],
    });
  });

  it('gives each team its time to resolve and the causes that recur', async () => {
    for (const [minutes, rest] of [
      [1, 3],
      [3, 9],
      [8, 0],
    ]) {
      await hold(
        minutes,
        failedJob('cart/import'),
        failedJob('etl/load', 20 * DAY),
      );
      await hold(rest, failedJob('etl/load', 20 * DAY));
    }
    const { items } = assertAsSpecified(
      'TeamIncidentList',
      await readers.incidents.teams({}, admin),
    );
    expect(items).toMatchObject([
      {
        owner: 'group:default/team-a',
        open: 1,
        resolved: 2,
        recurring: [{ code: 'job.failed', count: 3 }],
      },
      {
        owner: 'group:default/team-b',
        open: 1,
        resolved: 0,
        secondsToResolve: undefined,
        recurring: [],
      },
    ]);
    // Each scan takes a second, and the first that sees it well comes half a minute after the fix.
    expect(items[0].secondsToResolve).toEqual({
      median: (93 + 217) / 2,
      longest: 217,
    });
  });

  it('wants one that comes back to stay well for longer', async () => {
    const states = [];
    for (let round = 0; round < 2; round++) {
      await hold(1, failedJob('cart/import'));
      await hold(3);
      states.push((await list()).items[0]?.state);
    }
    expect(states).toEqual([undefined, 'recovering']);
  });

  it('keeps a new outage out of an old incident that stopped nothing', async () => {
    const orphan = objects =>
      objects.map(one => ({
        ...one,
        metadata: {
          ...one.metadata,
          labels: {
            ...one.metadata.labels,
            ...appliedBy(
              manifest(
                'kustomize.toolkit.fluxcd.io/v1',
                'Kustomization',
                'cart/gone',
                born,
                {},
              ),
            ),
          },
        },
      }));
    const flux = releaseAt('cart/other', born, 'ready');
    await hold(10, flux, orphan(app('cart')));
    await hold(3, flux, orphan(app('cart', 'cannotPull', Date.now() - MINUTE)));
    expect((await list()).items.map(({ code }) => code.split('.')[0])).toEqual([
      'pod',
      'zombie',
    ]);
  });

  it('goes with its history, once that is old enough', async () => {
    await hold(1, failedJob('cart/import'), failedJob('etl/load'));
    await hold(3, failedJob('etl/load'));
    await pruneHistory(db, Date.now());
    expect([namesOf(await list()), await db('incidents').pluck('id')]).toEqual([
      ['etl'],
      [expect.any(String)],
    ]);
  });

  describe('an acknowledgement', () => {
    let incident;
    const acknowledge = (user, request = {}) =>
      readers.incidentDesk.acknowledge(
        incident.id,
        { note: 'Mine.', ...request },
        user,
      );
    beforeEach(async () => {
      await hold(1, lostNode(), app('cart', 'runs', born, 'node-0'));
      [incident] = (await list()).items;
    });

    it('keeps a second person off, until they take it over or it is withdrawn', async () => {
      const results = await Promise.allSettled([
        acknowledge(ann),
        acknowledge(admin),
      ]);
      expect(results.map(({ status }) => status).sort()).toEqual([
        'fulfilled',
        'rejected',
      ]);
      await acknowledge(admin, { takeOver: true });
      await expect(acknowledge(ann)).rejects.toThrow(
        'user:default/admin has acknowledged it already',
      );
      await expect(
        readers.incidentDesk.withdraw(incident.id, ann),
      ).rejects.toThrow('or an admin');
      await acknowledge(ann, { takeOver: true, note: ' <b>On it</b> ' });
      expect((await read(incident)).acknowledgement).toMatchObject({
        by: 'user:default/ann',
        note: '<b>On it</b>',
      });
      expect(
        (await readers.healthOf('cart', eve)).findings[0].incident
          .acknowledgedBy,
      ).toBe('user:default/ann');
      await scans.pass(0.5, 'one');
      expect(scans.events.at(-1)).toMatchObject({
        type: 'incident.updated',
        incident: { acknowledgement: { by: 'user:default/ann' } },
      });
      await readers.incidentDesk.withdraw(incident.id, ann);
      expect((await read(incident)).acknowledgement).toBeUndefined();
    });

    it('is refused with the cause', async () => {
      await expect(acknowledge(eve)).rejects.toThrow('incident.acknowledge');
      await expect(acknowledge(bob)).rejects.toThrow('No incident');
      await expect(acknowledge(ann, { note: ' ' })).rejects.toThrow(
        'Give a note',
      );
      await expect(acknowledge(ann, { note: 'a\0' })).rejects.toThrow(
        'control characters',
      );
      expect((await read(incident, eve)).mayAcknowledge).toBe(false);
      await hold(3, app('cart'));
      await expect(acknowledge(ann)).rejects.toThrow('has ended');
    });

    it('keeps its note from those who came later and may not see what it was about', async () => {
      await acknowledge(ann, { note: 'Moving cart.' });
      await hold(
        1,
        lostNode(),
        app('cart', 'runs', born, 'node-0'),
        app('etl', 'runs', born, 'node-0'),
      );
      expect((await read(incident, bob)).acknowledgement).toEqual({
        by: 'user:default/ann',
        at: expect.any(String),
      });
    });
  });

  describe('silences', () => {
    const until = minutes => iso(Date.now() + minutes * MINUTE);
    const addWindow = async (user, request = {}) =>
      assertAsSpecified(
        'ListedSilence',
        await readers.silenceDesk.addWindow(user, {
          cluster: 'one',
          reason: 'Upgrade.',
          until: until(10),
          ...request,
        }),
      );
    const silences = async user =>
      assertAsSpecified('SilenceList', await readers.silenceDesk.list(user, {}))
        .items;
    const told = () =>
      scans.notifications
        .map(({ description }) => description.split(' ')[2])
        .sort();
    const allFail = () =>
      ['cart', 'pay', 'etl'].map(name => failedJob(`${name}/import`));
    async function silenceFirstOf(name) {
      const [{ id: findingId }] = (await scans.health(name)).findings;
      await readers.findingSilences.put(ann, `component:default/${name}`, {
        cluster: 'one',
        findingId,
        reason: 'Known.',
        until: until(600),
      });
    }

    it.each([
      ['an admin’s for the cluster', admin, {}, []],
      [
        'an admin’s for a namespace',
        admin,
        { namespace: 'etl' },
        ['cart', 'pay'],
      ],
      ['a team’s for the cluster', ann, {}, ['etl']],
      [
        'a team’s for another’s namespace',
        ann,
        { namespace: 'etl' },
        ['cart', 'etl', 'pay'],
      ],
    ])(
      'holds back what a window covers until it ends: %s',
      async (_, user, scope, expected) => {
        await addWindow(user, scope);
        await hold(5, allFail());
        expect(told()).toEqual(expected);
        await scans.pass(6, 'one');
        expect(told()).toEqual(['cart', 'etl', 'pay']);
      },
    );

    it('covers nothing before its start, and tells modules when it does', async () => {
      await addWindow(admin, { startsAt: until(5) });
      await hold(11, failedJob('cart/import'));
      expect(told()).toEqual(['cart']);
      expect(scans.events.map(({ incident }) => incident.silenced)).toEqual([
        false,
        true,
        false,
      ]);
    });

    it('refuses a window with the cause', async () => {
      await expect(addWindow(eve)).rejects.toThrow('maintenance.silence');
      await expect(addWindow(ann, { cluster: 'nope' })).rejects.toThrow(
        'No cluster named "nope"',
      );
      await expect(addWindow(ann, { startsAt: until(20) })).rejects.toThrow(
        'before the end',
      );
      await expect(addWindow(ann, { until: until(-1) })).rejects.toThrow(
        'in the future',
      );
    });

    it('lists them in one place, and ends one whose finding has gone', async () => {
      await hold(1, failedJob('cart/import'));
      await silenceFirstOf('cart');
      await hold(3);
      const { id: ofAdmin } = await addWindow(admin);
      await addWindow(admin, { namespace: 'cart' });
      const [, own] = await silences(ann);
      expect(await silences(ann)).toMatchObject([
        { id: ofAdmin, mayEnd: false },
        { finding: { open: false, code: 'job.failed' }, mayEnd: true },
      ]);
      expect(await silences(bob)).toMatchObject([{ id: ofAdmin }]);
      await expect(readers.silenceDesk.end(ann, ofAdmin)).rejects.toThrow(
        'Only an admin',
      );
      await expect(readers.silenceDesk.end(bob, own.id)).rejects.toThrow(
        'No silence',
      );
      await readers.silenceDesk.end(ann, own.id);
      await readers.silenceDesk.end(admin, ofAdmin);
      expect(await silences(admin)).toMatchObject([
        { window: { namespace: 'cart' } },
      ]);
    });

    it('passes to a finding that takes the silenced one’s place, and ends with it', async () => {
      await hold(1, app('cart', 'cannotPull', born, 'node-0'));
      await silenceFirstOf('cart');
      await hold(5, lostNode(), app('cart', 'cannotPull', born, 'node-0'));
      const [{ id: findingId, code, silence }] = (await scans.health('cart'))
        .findings;
      expect([code, silence.reason, told()]).toEqual([
        'node.not-ready',
        'Known.',
        [],
      ]);
      await readers.findingSilences.end(ann, 'component:default/cart', {
        cluster: 'one',
        findingId,
      });
      await scans.pass(1, 'one');
      expect(told()).toEqual(['cart']);
    });

    it('does not pass to one that is worse', async () => {
      const pods = (...behaviours) =>
        deploymentWith(
          'cart/web',
          born,
          behaviours.map(one => ({
            born,
            status: podStatuses[one](born, Date.now()),
          })),
        );
      await hold(1, pods('runs', 'cannotPull'));
      await silenceFirstOf('cart');
      await hold(3, lostNode(), pods('cannotPull', 'cannotPull'));
      expect(told()).toEqual(['cart']);
    });
  });
});
