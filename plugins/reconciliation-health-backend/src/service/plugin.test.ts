import { mockCredentials } from '@backstage/backend-test-utils';
import { databases } from '../__testUtils__/databases';
import { component, ID, SELECTOR } from '../__testUtils__/fixtures';
import {
  decisions,
  permissionFeatures,
} from '../__testUtils__/permissionFeatures';
import { startBackend } from '../__testUtils__/startBackend';

jest.setTimeout(60_000);

const entities = [
  component('shop', { [ID]: 'shop' }),
  component('hidden', { [ID]: 'hidden' }),
  component('plain', {}),
  component('broken', { [SELECTOR]: 'a in (' }),
];

decisions['user:default/catalog-bound'] = permission =>
  permission.name === 'catalog.entity.read'
    ? decisions['user:default/shop-only'](permission)
    : undefined;
function find(ref, { principal }) {
  if (ref.endsWith('/outage')) throw new Error('connection refused');
  return principal.userEntityRef?.endsWith('catalog-bound') &&
    !ref.endsWith('/shop')
    ? undefined
    : entities.find(
        entity => ref === `component:default/${entity.metadata.name}`,
      );
}

describe('the health route', () => {
  let backend;
  beforeAll(async () => {
    backend = await startBackend({
      db: await databases.init('SQLITE_3'),
      config: { permission: { enabled: true } },
      features: permissionFeatures,
      entities,
      catalog: {
        getEntityByRef: async (ref, { credentials }) => find(ref, credentials),
        getEntitiesByRefs: async ({ entityRefs }, { credentials }) => ({
          items: entityRefs.map(ref => find(ref, credentials)),
        }),
      },
    });
  });
  afterAll(() => backend.stop());

  const as = name => mockCredentials.user.header(`user:default/${name}`);
  it.each([
    ['a user who is allowed', 'component/default/shop', as('mock'), 200],
    [
      'a ref in another letter case',
      'Component/Default/SHOP',
      as('shop-only'),
      200,
    ],
    [
      'a service',
      'component/default/hidden',
      mockCredentials.service.header(),
      200,
    ],
    ['no credentials', 'component/default/shop', '', 401],
    [
      'a bad token',
      'component/default/shop',
      mockCredentials.user.invalidHeader(),
      401,
    ],
    ['a user who is denied', 'component/default/shop', as('denied'), 403],
    ['a condition that holds', 'component/default/shop', as('shop-only'), 200],
    [
      'a condition that does not',
      'component/default/plain',
      as('shop-only'),
      403,
    ],
    [
      'an entity that the catalog hides',
      'component/default/hidden',
      as('catalog-bound'),
      404,
    ],
    ['a missing entity', 'component/default/missing', as('mock'), 404],
    ['a slash in a name', 'component/default/a%2Fb', as('mock'), 400],
    ['NUL in a name', 'component/default/a%00', as('mock'), 400],
    ['a catalog that is down', 'component/default/outage', as('mock'), 503],
  ])('answers %s', async (_, ref, authorization, status) => {
    for (const route of ['health', 'autoscalers', 'objects', 'changes']) {
      const response = await backend.get(
        `/entities/${ref}/${route}`,
        authorization,
      );
      expect(response.status).toBe(status);
    }
  });

  it.each([
    [
      'shop',
      {
        state: 'selected',
        labelSelector: `${ID}=shop`,
        consentRequired: false,
      },
    ],
    ['plain', { state: 'no-annotation' }],
    [
      'broken',
      { state: 'invalid', message: expect.stringContaining(SELECTOR) },
    ],
  ])('says how it understood %s', async (name, selection) => {
    expect(
      await backend.healthOnce(name, body => !body.clusters.length),
    ).toEqual({
      health: 'unknown',
      findings: [],
      clusters: [],
      selection,
    });
  });

  it('serves its description', async () => {
    const { paths } = await (await backend.get('/openapi.json')).json();
    expect(Object.keys(paths)).toEqual([
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/health',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/autoscalers',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/objects',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/changes',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/logs',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/events',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/actions',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/operations',
      '/api/reconciliation-health/plans',
      '/api/reconciliation-health/retained-data',
      '/api/reconciliation-health/operations',
      '/api/reconciliation-health/operations/{id}',
      '/api/reconciliation-health/operations/{id}/cancel',
      '/api/reconciliation-health/operations/{id}/approve',
      '/api/reconciliation-health/operations/{id}/reject',
      '/api/reconciliation-health/operations/{id}/start',
      '/api/reconciliation-health/approvals',
      '/api/reconciliation-health/audit',

      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/history',
      '/api/reconciliation-health/entities/{kind}/{namespace}/{name}/silences',
      '/api/reconciliation-health/incidents',
      '/api/reconciliation-health/incidents/teams',
      '/api/reconciliation-health/incidents/{id}',
      '/api/reconciliation-health/incidents/{id}/acknowledgement',
      '/api/reconciliation-health/silences',
      '/api/reconciliation-health/silences/{id}',
      '/api/reconciliation-health/overview',
      '/api/reconciliation-health/overview/facets',
      '/api/reconciliation-health/overview/trend',
      '/api/reconciliation-health/overview/export',
      '/api/reconciliation-health/overview/operations',
      '/api/reconciliation-health/causes',
      '/api/reconciliation-health/clusters',
      '/api/reconciliation-health/setup',
      '/api/reconciliation-health/setup/cluster',
    ]);
  });
});

it('does not start with a wrong config', async () => {
  const config = {
    reconciliationHealth: { clusters: [{ name: 'a', context: 'b' }] },
  };
  await expect(
    startBackend({ db: await databases.init('SQLITE_3'), config }),
  ).rejects.toThrow(
    "'reconciliationHealth.clusters[0].context': needs 'kubeconfig'",
  );
});
