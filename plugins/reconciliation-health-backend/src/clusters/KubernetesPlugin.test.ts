import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { httpAuthServiceFactory } from '@backstage/backend-defaults/httpAuth';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import oldKubernetesPlugin from 'kubernetes-backend-of-1-46';
import { waitFor } from 'reconciliation-health-lab';
import { authStrategies } from '../__testUtils__/authStrategies';
import { databases } from '../__testUtils__/databases';
import { startBackend } from '../__testUtils__/startBackend';
import { KubernetesPlugin } from './KubernetesPlugin';
import { proxyWithholdsToken } from './proxyWithholdsToken';

jest.setTimeout(60_000);

/** By cluster, each `Authorization` that it was sent. The first part of a path names the cluster. */
let received;
const server = createServer(({ url, headers }, response) => {
  (received[url.split('/')[1]] ??= new Set()).add(headers.authorization);
  response.writeHead(503).end();
});
const urlOf = name => `http://127.0.0.1:${server.address().port}/${name}`;
let backend;

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'));
beforeEach(() => {
  received = {};
  backend = undefined;
});
afterEach(() => backend?.stop());
afterAll(() => server.close());

/** Each cluster is named after its provider, and is in our config by name too, so that its scan needs no listing. */
async function start(
  providers,
  { features = [], settings = {}, locator, catalog, db } = {},
) {
  const clusters = providers.map(name => ({
    name,
    url: urlOf(name),
    authProvider: name,
    serviceAccountToken: 'the-clusters-own',
  }));
  backend = await startBackend({
    db: db ?? (await databases.init('SQLITE_3')),
    features: [oldKubernetesPlugin, ...features],
    catalog,
    // That proxy asks again who is calling once it has replaced the header, which only the real service remembers.
    httpAuth: httpAuthServiceFactory,
    config: {
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        clusterLocatorMethods: [locator ?? { type: 'config', clusters }],
      },
      reconciliationHealth: {
        clusters: providers.map(name => ({ name })),
        ...settings,
      },
    },
  });
}

const connect = cluster =>
  new KubernetesPlugin({
    auth: mockServices.auth({ pluginId: 'reconciliation-health' }),
    discovery: backend,
    settings: { trustedAuthProviders: [] },
  }).connect(cluster);

const statusOnceSent = async (...clusters) => {
  await waitFor('the scans to begin', async () =>
    clusters.every(name => received[name]),
  );
  return waitFor('a listing', async () => {
    const { items } = await (await backend.get('/clusters')).json();
    return items.some(one => !one.scannable) && items;
  });
};

/** What each cluster gets from a caller that takes no care. */
async function sentOnBy(clusters) {
  const authorization = mockCredentials.service.header();
  for (const name of clusters)
    await fetch(`${await backend.getBaseUrl('kubernetes')}/proxy/version`, {
      headers: { authorization, 'Backstage-Kubernetes-Cluster': name },
    });
  return clusters.filter(name => received[name].has(authorization));
}

describe('through the Kubernetes plugin of Backstage 1.46', () => {
  it('sends no cluster our token with a built-in provider', async () => {
    const providers = ['aks', 'localKubectlProxy', 'serviceAccount'];
    await start(providers);
    expect(
      await statusOnceSent('localKubectlProxy', 'serviceAccount'),
    ).toMatchObject([
      { name: 'aks', scannable: false },
      { scannable: true },
      { scannable: true },
    ]);
    // As a plan or a view of logs would.
    await expect(connect('aks').request({ path: '/version' })).rejects.toThrow(
      'signed-in user',
    );
    expect(received).toEqual({
      localKubectlProxy: new Set(['']),
      serviceAccount: new Set(['Bearer the-clusters-own']),
    });

    expect(await sentOnBy(providers)).toEqual(['aks', 'localKubectlProxy']);
  });

  it('uses the provider of a module only if an administrator vouches for it', async () => {
    const credentials = {
      anonymous: { type: 'anonymous' },
      bearer: { type: 'bearer token', token: 'the-modules' },
      certificate: { type: 'x509 client certificate', cert: '', key: '' },
    };
    await start(Object.keys(credentials), {
      features: [authStrategies(credentials)],
      settings: { trustedAuthProviders: ['bearer'] },
    });
    const refused = {
      scannable: false,
      error: expect.stringMatching(
        /Upgrade .* to 0\.21\.15.*trustedAuthProviders/,
      ),
    };
    expect(await statusOnceSent('bearer')).toMatchObject([
      refused,
      { scannable: true },
      refused,
    ]);
    expect(received).toEqual({ bearer: new Set(['Bearer the-modules']) });

    expect(await sentOnBy(Object.keys(credentials))).toEqual([
      'anonymous',
      'certificate',
    ]);
  });

  it('notices a changed provider, and goes by the first of two namesakes', async () => {
    const resource = provider => ({
      metadata: {
        name: 'eu',
        annotations: {
          'kubernetes.io/api-server': urlOf(provider),
          'kubernetes.io/auth-provider': provider,
          serviceAccountToken: 'the-clusters-own',
        },
      },
    });
    const items = [resource('serviceAccount')];
    await start([], {
      locator: { type: 'catalog' },
      catalog: { getEntities: async () => ({ items }) },
      settings: { clusters: [{ name: 'eu', exclude: true }] },
    });
    const connection = connect('eu');
    await connection.request({ path: '/version' });
    items.unshift(resource('localKubectlProxy'));
    await new Promise(resolve => setTimeout(resolve, 1100));
    await connection.request({ path: '/version' });
    connection.close();
    expect(received).toEqual({
      serviceAccount: new Set(['Bearer the-clusters-own']),
      localKubectlProxy: new Set(['']),
    });
  });

  it('forgets a cluster that has left the config, and not one that may have moved to the catalog', async () => {
    const db = await databases.init('SQLITE_3');
    const fixed = names => ({
      type: 'config',
      clusters: names.map(name => ({
        name,
        url: urlOf(name),
        authProvider: 'google',
      })),
    });
    async function restartWith(locator, expected) {
      await backend?.stop();
      await start([], {
        db,
        locator,
        catalog: { getEntities: async () => ({ items: [] }) },
      });
      await waitFor(
        `the clusters to be ${expected}`,
        async () => {
          const { items } = await (await backend.get('/clusters')).json();
          expect(
            items.map(one => (one.missing ? `${one.name}?` : one.name)),
          ).toEqual(expected);
          return true;
        },
        20_000,
      );
    }
    await restartWith(fixed(['eu', 'us']), ['eu', 'us']);
    await restartWith(fixed(['eu']), ['eu']);
    await restartWith({ type: 'catalog' }, ['eu?']);
  });
});

it('takes the proxy for safe only where every loaded copy of it is', () => {
  const [old, current] = [
    'kubernetes-backend-of-1-46',
    '@backstage/plugin-kubernetes-backend',
  ].map(name =>
    join(require.resolve(name), '../service/KubernetesProxy.cjs.js'),
  );
  expect(
    [[current], [old], [current, old], []].map(files =>
      proxyWithholdsToken(files),
    ),
  ).toEqual([true, false, false, false]);
});
