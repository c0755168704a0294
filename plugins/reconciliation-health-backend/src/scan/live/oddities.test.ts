/* eslint-disable @backstage/no-forbidden-package-imports -- The engine's builders give whole manifests. */
import { randomBytes } from 'node:crypto';
import {
  annotated,
  configMap,
  deployment,
  job,
  jobComplete,
  jobFailedWith,
  NOW,
  ofEntity,
} from 'reconciliation-health-engine/src/__testUtils__/objects';
import { databases, migratedDatabase } from '../../__testUtils__/databases';
import { component, ID } from '../../__testUtils__/fixtures';
import { labelled } from '../../__testUtils__/memoryCluster/objects';
import { startScans } from '../../__testUtils__/startScans';
import { ClaimedIdStore } from '../../entities/ClaimedIdStore';

jest.setTimeout(60_000);
afterEach(() => jest.restoreAllMocks());

const entities = ['shop', 'store'].map(id => component(id, { [ID]: id }));
const done = id => job(id, ofEntity(id), jobComplete);
const jobKind = { group: 'batch', kind: 'Job' };
const complaint = (subject, summary) => ({
  code: 'example.complaint',
  severity: 'warning',
  subject,
  summary,
  evidence: [],
  advice: 'Look at it.',
});

async function scansOf(
  objects,
  { rules = [], id = 'SQLITE_3', more = [] } = {},
) {
  const contents = { here: objects };
  const db = await migratedDatabase(id);
  const scans = await startScans(db, {
    contents,
    entities: [...entities, ...more],
    rules,
    start: NOW.getTime(),
  });
  const healths = () =>
    Promise.all(
      ['shop', 'store'].map(async name => (await scans.health(name)).health),
    );
  return { ...scans, contents, db, healths };
}

describe('a rule of a module', () => {
  it('that throws is named, and leaves only its object’s component unknown', async () => {
    const scans = await scansOf([done('shop'), done('store')], {
      rules: [
        {
          id: 'touchy',
          kinds: [jobKind],
          check({ name, labels }) {
            if (name === 'shop' && !labels.mended) throw new Error('No.');
          },
        },
      ],
    });
    const warnings = [];
    scans.logger.warn.mockImplementation(text => warnings.push(text));
    await scans.scan('here');
    expect(await scans.healths()).toEqual(['unknown', 'healthy']);
    expect((await scans.health('shop')).clusters[0].notChecked).toEqual([
      expect.objectContaining({
        needed: true,
        reason: expect.stringMatching(/touchy.*shop/),
      }),
    ]);
    expect(warnings).toEqual([expect.stringMatching(/touchy.*shop/)]);

    scans.contents.here = [
      job('shop', ofEntity('shop'), jobComplete, labelled({ mended: 'yes' })),
      done('store'),
    ];
    await scans.round('here', { isTick: false });
    expect(await scans.healths()).toEqual(['healthy', 'healthy']);
    await scans.stop();
  });

  it('that looks at another object sees that change at once', async () => {
    const scans = await scansOf([done('shop'), done('store')], {
      rules: [
        {
          id: 'wary',
          kinds: [jobKind],
          check: (subject, { graph }) =>
            graph.find({
              group: '',
              kind: 'ConfigMap',
              namespace: subject.namespace,
              name: subject.name,
            }) && complaint(subject, 'It has a twin.'),
        },
      ],
    });
    await scans.scan('here');
    expect(await scans.healths()).toEqual(['healthy', 'healthy']);
    scans.contents.here.push(configMap('store'));
    await scans.round('here', { isTick: false });
    expect(await scans.healths()).toEqual(['healthy', 'degraded']);
    await scans.stop();
  });

  it('that reads the clock, or something outside the cluster, runs again on the schedule', async () => {
    const scans = await scansOf([done('shop'), done('store')], {
      rules: [
        {
          id: 'late',
          kinds: [jobKind],
          check: (subject, { now }) =>
            subject.name === 'shop' && now - NOW > 60_000
              ? complaint(subject, 'It is late.')
              : undefined,
        },
      ],
    });
    await scans.scan('here');
    expect(await scans.healths()).toEqual(['healthy', 'healthy']);
    scans.wait(60_000);
    await scans.scan('here');
    expect(await scans.healths()).toEqual(['degraded', 'healthy']);
    await scans.stop();
  });
});

it.each(databases.eachSupportedId())(
  'goes on past text that is too long for a key of %s',
  async id => {
    // Random, since PostgreSQL compresses a key.
    const long = randomBytes(6000).toString('hex');
    const odd = annotated({
      'reconciliation-health/owners': `group:default/${long}`,
      'meta.helm.sh/release-name': long,
      'argocd.argoproj.io/tracking-id': `${long}\0`,
    });
    const scans = await scansOf(
      [
        job('shop', ofEntity('shop'), jobFailedWith(long), odd),
        deployment('stray', ofEntity(long), odd),
        done('store'),
      ],
      { id, more: [component('odd', { [ID]: long })] },
    );
    await new ClaimedIdStore(scans.db).sync(
      new Map([[long, 'component:default/odd']]),
      { now: 0, graceMs: 0, findExisting: async () => new Set() },
    );
    await scans.scan('here');
    expect(await scans.healths()).toEqual(['degraded', 'healthy']);
    await scans.stop();
  },
);
