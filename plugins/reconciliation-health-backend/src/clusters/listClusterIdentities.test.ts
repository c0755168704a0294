import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { migratedDatabase } from '../__testUtils__/databases';
import { readSettings } from '../config/readSettings';
import { ClusterStore } from '../database/ClusterStore';
import { AddressDiscovery } from './AddressDiscovery';
import { identitiesOf, listClusterIdentities } from './listClusterIdentities';

jest.setTimeout(60_000);

const URL_A = 'https://a.example.com';

it.each([
  ['one spelling', { a: 'HTTPS://A.example.com:443/' }, {}, [[URL_A], []]],
  ['a shared URL', { a: URL_A, b: URL_A }, {}, [[], []]],
  ['an override', { a: URL_A }, { b: [URL_A] }, [[], [URL_A]]],
  ['a local URL', { a: 'https://kubernetes.default.svc' }, {}, [[], []]],
  ['an unlisted cluster', { a: URL_A, gone: URL_A }, {}, [[URL_A], []]],
])('knows clusters with %s', (_, urls, knownAs, expected) => {
  const identities = identitiesOf(
    ['b', 'a'],
    new Map(
      Object.keys(knownAs).map(name => [
        name,
        { name, knownAs: knownAs[name] },
      ]),
    ),
    Object.entries(urls).map(([cluster, url]) => ({ cluster, url })),
  );
  expect(identities.map(one => one.knownAs)).toEqual(expected);
});

it('takes URLs from every source, and keeps one whose source fails', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'addresses-'));
  const kubeconfig = join(dir, 'kubeconfig');
  const url = port => `https://127.0.0.1:${port}`;
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      apiVersion: 'v1',
      'current-context': 'c',
      clusters: [{ name: 'c', cluster: { server: url(1) } }],
      users: [{ name: 'c', user: { token: 't' } }],
      contexts: [{ name: 'c', context: { cluster: 'c', user: 'c' } }],
    }),
  );
  const config = new ConfigReader({
    kubernetes: {
      clusterLocatorMethods: [
        { type: 'config', clusters: [{ name: 'listed', url: url(2) }] },
        { type: 'catalog' },
      ],
    },
    reconciliationHealth: {
      clusters: [{ name: 'direct', kubeconfig, knownAs: ['prod'] }],
      actions: { clusters: [{ name: 'acted', url: url(4), token: 't' }] },
    },
  });
  const resource = {
    kind: 'Resource',
    metadata: {
      name: 'catalogued',
      annotations: { 'kubernetes.io/api-server': 'https://u:p@127.0.0.1:3' },
    },
    spec: { type: 'kubernetes-cluster' },
  };
  const context = {
    auth: mockServices.auth(),
    catalog: catalogServiceMock({ entities: [resource] }),
    config,
    db: await migratedDatabase('SQLITE_3'),
    logger: mockServices.logger.mock(),
    settings: readSettings(config),
  };
  for (const name of ['direct', 'listed', 'catalogued'])
    await new ClusterStore(context.db).put({ name, source: 'config' });

  const discovery = new AddressDiscovery(context);
  await discovery.storeConfigured();
  await discovery.storeCatalogued();
  rmSync(dir, { recursive: true });
  await discovery.storeConfigured();

  expect(await listClusterIdentities(context)).toEqual([
    { name: 'acted', knownAs: [url(4)] },
    { name: 'catalogued', knownAs: [url(3)] },
    { name: 'direct', knownAs: [url(1), 'prod'] },
    { name: 'listed', knownAs: [url(2)] },
  ]);
});
