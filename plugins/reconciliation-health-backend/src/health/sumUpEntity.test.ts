import { finding, report } from '../__testUtils__/fixtures';
import { presenceOf, sumUpEntity } from './sumUpEntity';

const now = 1_000_000;
const fresh = { observedAt: now - 1000, entitiesRevision: 5, notChecked: [] };
const never = { entitiesRevision: 0, notChecked: [] };
const healthy = { ...fresh, report: report('healthy') };
const degraded = {
  ...fresh,
  report: report('degraded', { findings: [finding('f')] }),
};
const blind = report('unknown', {
  objectCount: 0,
  notChecked: [{ kind: 'Pod', reason: 'forbidden', needed: true }],
});

function stored(parts, query = {}) {
  const clusters = parts.map((part, index) => ({ ...part, name: `c${index}` }));
  const reports = new Map(
    clusters.filter(c => c.report).map(c => [c.name, c.report]),
  );
  return {
    query: { id: 'a', ...query },
    revision: 5,
    clusters,
    reports,
    now,
    staleAfterMs: 60_000,
  };
}

const sumUp = (parts, query?) => sumUpEntity(stored(parts, query));

it.each([
  ['absent', fresh],
  ['present', healthy],
  [
    'deleted',
    {
      ...fresh,
      report: report('deleting', { deletion: { phase: 'deleted' } }),
    },
  ],
  ['unknown', never],
  ['unknown', { ...fresh, error: 'down' }],
  ['unknown', { ...fresh, entitiesRevision: 4 }],
  ['unknown', { ...fresh, report: blind }],
])('calls an entity %s in cluster %#', (presence, part) => {
  expect(presenceOf(stored([part]))).toEqual(new Map([['c0', presence]]));
});

it.each([
  ['there is no cluster', [], 'unknown', 'selected'],
  ['nothing matched', [fresh], 'unknown', 'selected'],
  ['another cluster has nothing', [healthy, fresh], 'healthy', 'selected'],
  ['another cluster is worse', [healthy, degraded], 'degraded', 'selected'],
  ['its cluster fails', [{ ...healthy, error: 'down' }], 'unknown', 'selected'],
  [
    'its scanner died',
    [{ ...healthy, observedAt: now - 61_000 }],
    'unknown',
    'selected',
  ],
  [
    'it was degraded when last seen',
    [{ ...degraded, error: 'down' }],
    'degraded',
    'selected',
  ],
  [
    'another cluster is stale',
    [healthy, { ...fresh, error: 'down' }],
    'unknown',
    'selected',
  ],
  ['another cluster was never read', [healthy, never], 'unknown', 'selected'],
  [
    'another cluster is not scannable',
    [healthy, { ...never, unscannableReason: 'why' }],
    'unknown',
    'selected',
  ],
  [
    'another cluster hides a needed kind',
    [healthy, { ...fresh, report: blind }],
    'unknown',
    'selected',
  ],
  [
    'a cluster has yet to look for it',
    [healthy, { ...fresh, entitiesRevision: 4 }],
    'unknown',
    'pending',
  ],
  ['the first read is under way', [fresh, never], 'unknown', 'pending'],
  [
    'the first read failed',
    [{ ...never, error: 'down' }],
    'unknown',
    'selected',
  ],
])('when %s', (_, parts, health, state) => {
  expect(sumUp(parts)).toMatchObject({ health, selection: { state } });
});

it('counts only the clusters that the entity names', () => {
  expect(sumUp([healthy, never], { clusters: ['c0'] })).toMatchObject({
    health: 'healthy',
    clusters: [{ name: 'c0' }],
  });
});

it('says what to do about a named cluster that does not exist', () => {
  expect(sumUp([healthy], { clusters: ['c0', 'typo'] })).toMatchObject({
    health: 'unknown',
    clusters: [
      {},
      {
        name: 'typo',
        scannable: false,
        error: expect.stringContaining('Correct the annotation'),
      },
    ],
  });
});

it('keeps what a missing cluster had, however lately it was read', () => {
  expect(sumUp([healthy, { ...fresh, missingSince: now }]).health).toBe(
    'unknown',
  );
  expect(sumUp([healthy, { ...degraded, missingSince: now }])).toMatchObject({
    health: 'degraded',
    findings: [{ cluster: 'c1' }],
    clusters: [
      { stale: false },
      {
        missing: true,
        stale: true,
        error: expect.stringContaining('exclude: true'),
      },
    ],
  });
});

const dependingOn = (...clusters) => ({ clusters, byRelation: true });
it.each([
  [
    'names an excluded cluster',
    { clusters: ['c0', 'old'] },
    { excluded: ['old'] },
    'healthy',
    ['c0'],
  ],
  ['depends on a database too', dependingOn('c0', 'db'), {}, 'healthy', ['c0']],
  [
    'depends on an unlisted cluster',
    dependingOn('c0', 'us'),
    { clusterDependencies: ['us'] },
    'unknown',
    ['c0', 'us'],
  ],
  [
    'depends on an excluded one',
    dependingOn('c0', 'us'),
    { clusterDependencies: ['us'], excluded: ['us'] },
    'healthy',
    ['c0'],
  ],
  [
    'depends on something before any listing',
    dependingOn('c0', 'db'),
    { mayLackClusters: true },
    'unknown',
    ['c0', 'Kubernetes plugin'],
  ],
  [
    'has lost its relation with the missing cluster',
    dependingOn('c0'),
    { reportedIn: ['c0', 'c1'] },
    'unknown',
    ['c0', 'c1'],
  ],
  ['depends on no cluster', dependingOn('db'), {}, 'unknown', []],
])('places an entity that %s', (_, query, facts, health, names) => {
  const summary = sumUpEntity({
    ...stored([healthy, { ...fresh, missingSince: now }], query),
    reports: new Map(names.includes('c0') ? [['c0', healthy.report]] : []),
    ...facts,
  });
  expect(summary.health).toBe(health);
  expect(summary.clusters.map(({ name }) => name)).toEqual(names);
  expect(summary.selection.whyNoCluster ?? '').toMatch(
    names.length ? /^$/ : /spec\.dependsOn/,
  );
});

it('puts the worst finding of any cluster first', () => {
  const critical = {
    ...fresh,
    report: report('degraded', {
      findings: [finding('g', { severity: 'critical' })],
    }),
  };
  expect(
    sumUp([degraded, critical]).findings.map(f => `${f.cluster} ${f.id}`),
  ).toEqual(['c1 g', 'c0 f']);
});
