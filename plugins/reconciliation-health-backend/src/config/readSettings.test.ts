import { ConfigReader } from '@backstage/config';
import { readSettings } from './readSettings';

const read = reconciliationHealth =>
  readSettings(new ConfigReader({ reconciliationHealth }));
const cluster = rest => ({ clusters: [{ name: 'a', ...rest }] });
const kind = rest => ({ kinds: [{ group: 'a.io', kind: 'A', ...rest }] });

it('needs no config', () => {
  expect(read(undefined)).toMatchObject({
    schedule: { frequency: { seconds: 30 } },
    staleAfterMs: 120_000,
    requireConsentToView: false,
  });
});

it('lets a slow schedule put off staleness', () => {
  expect(read({ schedule: { frequency: { minutes: 10 } } }).staleAfterMs).toBe(
    1_800_000,
  );
});

it('takes a cron schedule, and a kind of the core group', () => {
  const kinds = [{ group: '', kind: 'ResourceQuota' }];
  const schedule = { frequency: { cron: '*/5 * * * *' } };
  expect(read({ kinds, schedule })).toMatchObject({
    kinds,
    schedule,
    staleAfterMs: 900_000,
  });
});

it("takes a kind's states as YAML gives them, and none from a kind that is only watched", () => {
  expect(
    read(
      kind({
        healthy: [{ condition: 'Ready', status: true }],
        failed: [{ field: 'sync.code', values: [500, 'Lost'] }],
      }),
    ).conventions,
  ).toEqual([
    {
      group: 'a.io',
      kind: 'A',
      healthy: [{ condition: 'Ready', status: 'True' }],
      failed: [{ field: 'sync.code', values: ['500', 'Lost'] }],
    },
  ]);
  expect(read(kind()).conventions).toEqual([]);
});

it.each([
  [{ kubeconfig: '/k', context: 'c' }],
  [{ inCluster: true }],
  [{ url: 'https://127.0.0.1:1', token: 't', caFile: '/ca' }],
  [undefined],
])('connects with %j', direct => {
  expect(read(cluster(direct)).clusters.get('a').direct).toEqual(direct);
});

it.each([
  ['requireConsent', { requireConsent: true }],
  ['requireConsentToView', { requireConsentToView: 'perhaps' }],
  ['schedule', { schedule: { frequency: 'often' } }],
  ['schedule', { schedule: { frequency: { cron: 'often' } } }],
  ['schedule.frequency', { schedule: { frequency: { seconds: 0 } } }],
  ['staleAfter', { staleAfter: 'soon' }],
  ['staleAfter', { staleAfter: { seconds: 30 } }],
  ['kinds[0].kind', { kinds: [{ kind: 'Secret' }] }],
  ['kinds[0].group', { kinds: [{ group: 'apps/v1', kind: 'A' }] }],
  ['kinds[1].kind', { kinds: [{ kind: 'A' }, { kind: 'A' }] }],
  ['kinds[0].healthy', kind({ healthy: 'Ready' })],
  ['kinds[0].healthy', kind({ healthy: [] })],
  ['kinds[0].failed', kind({ passive: true, failed: [{ condition: 'A' }] })],
  ['kinds[0].failed[0]', kind({ failed: [{}] })],
  [
    'kinds[0].failed[0].status',
    kind({ failed: [{ condition: 'A', status: 'no' }] }),
  ],
  [
    'kinds[0].failed[0].field',
    kind({ failed: [{ condition: 'A', field: 'b' }] }),
  ],
  [
    'kinds[0].deleted[0].field',
    kind({ deleted: [{ field: 'a[0]', values: ['x'] }] }),
  ],
  ['kinds[0].deleted[0].values', kind({ deleted: [{ field: 'phase' }] })],
  ['admins[0]', { admins: ['platform'] }],
  ['departedAfter', { departedAfter: 'soon' }],
  ['clusters[0].name', { clusters: [{}] }],
  ['clusters[1].name', { clusters: [{ name: 'a' }, { name: 'a' }] }],
  ['clusters[0].kubeConfig', cluster({ kubeConfig: '/k' })],
  ['clusters[0].inCluster', cluster({ kubeconfig: '/k', inCluster: true })],
  ['clusters[0].token', cluster({ url: 'https://127.0.0.1:1' })],
  ['clusters[0].token', cluster({ token: 'hunter2' })],
  [
    'clusters[0].url',
    cluster({ url: 'https://a:hunter2@127.0.0.1:1', token: 't' }),
  ],
  ['clusters[0].namespaces', cluster({ namespaces: [] })],
  ['clusters[0].knownAs', cluster({ knownAs: 'prod' })],
  ['clusters[0].knownAs[1]', cluster({ knownAs: ['prod', ' eu'] })],
  ['clusters[0].knownAs[0]', cluster({ knownAs: ['in-cluster'] })],
  ['clusters[0].knownAs[0]', cluster({ knownAs: ['https://a:hunter2@b'] })],
  [
    'clusters[0].knownAs[0]',
    { clusters: [{ name: 'a', knownAs: ['b'] }, { name: 'b' }] },
  ],
  [
    'clusters[1].knownAs[0]',
    {
      clusters: [
        { name: 'a', knownAs: ['https://prod'] },
        { name: 'b', knownAs: ['https://prod:443/'] },
      ],
    },
  ],
])('names %s in %j', (key, config) => {
  expect(() => read(config)).toThrow(`reconciliationHealth.${key}`);
  expect(() => read(config)).not.toThrow('hunter2');
});
