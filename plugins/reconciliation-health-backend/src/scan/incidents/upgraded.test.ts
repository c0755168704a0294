import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import { shortRef } from 'backstage-plugin-reconciliation-health-common';
import { databases } from '../../__testUtils__/databases';
import { iso, jobAt, MINUTE } from '../../__testUtils__/manifestsAt';
import { startReaders, userNamed } from '../../__testUtils__/startReaders';
import { startScans } from '../../__testUtils__/startScans';
import { migrationsDirectory, openDatabase } from '../../database/openDatabase';
import {
  clusterAt,
  entities,
  STARTED,
  STOPPED,
} from './__testUtils__/clusterBeforeUpgrade';

jest.setTimeout(120_000);

const LAST_RELEASED = '20261225060000_lease_key.js';
const recorded = readFileSync(
  join(__dirname, '__fixtures__/database-60cb42e.jsonl'),
  'utf8',
)
  .trim()
  .split('\n')
  .map(line => JSON.parse(line));
const users = {
  admin: { team: 'platform' },
  ann: { team: 'team-a', hides: ['storage'] },
};
const [admin, ann] = Object.keys(users).map(userNamed);

describe.each(databases.eachSupportedId())(
  'a database of 60cb42e on %s',
  id => {
    let scans;
    let readers;
    let contents;

    beforeEach(async () => {
      const old = await databases.init(id);
      const migration = { directory: migrationsDirectory };
      while (!(await old.migrate.up(migration))[1].includes(LAST_RELEASED));
      await old('entities_revision').delete();
      for (const {
        table,
        row: { sequence, ...columns },
      } of recorded) {
        // PostgreSQL's sequence would not know of a number that is given.
        await old(table).insert(columns);
      }
      const db = await openDatabase(mockServices.database({ knex: old }));
      contents = { one: clusterAt };
      scans = await startScans(db, {
        contents,
        entities,
        start: STOPPED + 5 * MINUTE,
      });
      readers = startReaders(db, entities, users);
    });
    afterEach(async () => {
      await scans.stop();
      jest.restoreAllMocks();
    });

    const incidents = async () =>
      (await readers.incidents.list({}, admin)).items;

    it('sends nothing, and keeps its findings, starts, history and silences', async () => {
      await scans.pass(10, 'one');
      await scans.stop();
      await scans.pass(5, 'one');
      expect([...scans.sent, ...scans.events]).toEqual([]);

      const byCode = (await incidents()).map(
        ({ code, entities: named, since }) =>
          `${code} ${named.map(({ entityRef }) => shortRef(entityRef))} ${
            (Date.parse(since) - STARTED) / MINUTE
          }`,
      );
      expect(byCode.sort()).toEqual([
        'helm-release.retries-exhausted storage -115',
        'job.failed import -119',
        'job.failed late 59',
        'node.not-ready cart,search 0',
        'pod.image-pull typo -120',
      ]);
      expect((await scans.health('import')).findings).toMatchObject([
        {
          id: 'job.failed:batch/Job/import/orders',
          silence: { reason: 'The supplier is down.' },
        },
      ]);
      expect((await readers.silenceDesk.list(ann, {})).items).toMatchObject([
        { finding: { code: 'job.failed', open: true }, mayEnd: true },
      ]);
      expect(
        (await scans.history('import'))
          .map(one => [one.firstSeenAt, one.resolvedAt])
          .sort(),
      ).toEqual([
        [iso(STARTED), undefined],
        [iso(STARTED), iso(STARTED + 10 * MINUTE)],
      ]);
    });

    it('sends nothing either where all that it had open has gone meanwhile', async () => {
      contents.one = [];
      await scans.pass(10, 'one');
      expect(await incidents()).toEqual([]);
      expect(scans.sent).toEqual([]);
    });

    it('goes on to tell of a fix, of a silence that ends, and of what began while it was down', async () => {
      const during = jobAt('cart/migrate', STOPPED + MINUTE, 'Failed');
      contents.one = now => [...clusterAt(now), during];
      await scans.pass(3, 'one');
      contents.one = now => [
        ...clusterAt(now).filter(
          ({ metadata }) => metadata.namespace !== 'late',
        ),
        during,
      ];
      await scans.pass(55, 'one');
      expect(scans.sent.map(title => title.split(' failed')[0])).toEqual([
        'Job migrate',
        'Resolved: Job report',
        'Job orders',
      ]);
    });

    it('no longer shows what it had stored of a hidden entity', async () => {
      await scans.pass(1, 'one');
      const [{ incident }] = (await readers.healthOf('cart', ann)).findings;
      const answersOf = async user =>
        JSON.stringify([
          await readers.historyOf('cart', user),
          await readers.incidentDesk.read(incident.id, user),
        ]);
      expect(await answersOf(admin)).toMatch(/driver/);
      expect(await answersOf(ann)).not.toMatch(/driver|storage|topology/);
    });
  },
);
