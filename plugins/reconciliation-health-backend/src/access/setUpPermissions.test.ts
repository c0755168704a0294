import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import {
  catalogConditions,
  createCatalogConditionalDecision,
} from '@backstage/plugin-catalog-backend/alpha';
import {
  createEntityConditionalDecision,
  reconciliationHealthPermissions,
} from 'backstage-plugin-reconciliation-health-common';
import {
  decisions,
  permissionFeatures,
} from '../__testUtils__/permissionFeatures';
import { startWithPolicy } from '../__testUtils__/startWithPolicy';
import { readSettings } from '../config/readSettings';
import { setUpPermissions } from './setUpPermissions';

jest.setTimeout(60_000);

describe('without its own resource types', () => {
  const rbac = { enabled: true, rbac: {} };
  const actions = { clusters: [{ name: 'one', kubeconfig: '/nowhere' }] };

  it.each([
    ['the RBAC plugin and actions', rbac, { actions }, 1],
    ['no actions', rbac, {}, 0],
    ['another policy', { enabled: true }, { actions }, 0],
    ['permissions off', { ...rbac, enabled: false }, { actions }, 0],
    [
      'a config that has chosen',
      rbac,
      { actions, permissions: { ownResourceTypes: false } },
      0,
    ],
  ])(
    'changes no permission, and with %s warns as often as it should',
    (_, permission, reconciliationHealth, warnings) => {
      const config = new ConfigReader({ permission, reconciliationHealth });
      const services = {
        config,
        logger: mockServices.logger.mock(),
        permissions: mockServices.permissions(),
        permissionsRegistry: mockServices.permissionsRegistry.mock(),
        settings: readSettings(config),
      };
      expect(setUpPermissions(services)).toBe(services.permissions);
      expect(services.permissionsRegistry.addPermissions.mock.calls).toEqual([
        [reconciliationHealthPermissions],
      ]);
      expect(services.logger.warn).toHaveBeenCalledTimes(warnings);
    },
  );
});

it.each([
  [
    { ownResourceType: true },
    "'reconciliationHealth.permissions.ownResourceType': unknown key",
  ],
  [
    { ownResourceTypes: 'each' },
    'reconciliationHealth.permissions.ownResourceTypes',
  ],
])('refuses the config %j', (permissions, message) => {
  expect(() =>
    readSettings(new ConfigReader({ reconciliationHealth: { permissions } })),
  ).toThrow(message);
});

describe('a policy in TypeScript, with its own resource types', () => {
  const HEALTH = 'reconciliation-health.health.read';
  const isOwner = catalogConditions.isEntityOwner({
    claims: ['group:default/team-a'],
  });
  const policies = {
    owner: one => createEntityConditionalDecision(one, isOwner),
    nested: one =>
      createEntityConditionalDecision(one, {
        allOf: [
          { anyOf: [catalogConditions.isEntityKind({ kinds: ['component'] })] },
          { not: isOwner },
        ],
      }),
    custom: one => createEntityConditionalDecision(one, { rule: 'IS_BLOG' }),
    unconverted: one => createCatalogConditionalDecision(one, isOwner),
    'wrong-plugin': one => ({ ...policies.owner(one), pluginId: 'catalog' }),
    'unknown-rule': one =>
      createEntityConditionalDecision(one, { not: { rule: 'IS_ODD' } }),
    'bad-params': one =>
      createEntityConditionalDecision(one, {
        not: { ...isOwner, params: { claims: '$ownerRefs' } },
      }),
  };
  for (const [user, decide] of Object.entries(policies))
    decisions[`user:default/${user}`] = permission =>
      permission.name === HEALTH ? decide(permission) : undefined;

  const customRule = createBackendModule({
    pluginId: 'reconciliation-health',
    moduleId: 'custom-rule',
    register: env =>
      env.registerInit({
        deps: { registry: coreServices.permissionsRegistry },
        async init({ registry }) {
          registry.addPermissionRules([
            {
              name: 'IS_BLOG',
              resourceType: HEALTH,
              apply: entity => entity.metadata.name === 'blog',
            },
          ]);
        },
      }),
  });

  let backend;
  beforeAll(async () => {
    backend = await startWithPolicy({
      teamOf: () => 'team-a',
      settings: { permissions: { ownResourceTypes: true } },
      features: () => [...permissionFeatures, customRule],
    });
  });
  afterAll(() => backend.stop());
  afterEach(() => jest.restoreAllMocks());

  const statusOf = async (user, name) =>
    (await backend.call(user, `/entities/component/default/${name}/health`))
      .status;

  it.each([
    ['owner', 'shop', 'blog'],
    ['nested', 'blog', 'shop'],
    ['custom', 'blog', 'shop'],
  ])('shows %s only %s', async (user, shown, hidden) => {
    expect(await backend.overviewOf(user)).toEqual([shown]);
    expect(await statusOf(user, shown)).toBe(200);
    expect(await statusOf(user, hidden)).toBe(403);
    expect(await statusOf(user, 'gone')).toBe(403);
  });

  it.each([
    [
      'unconverted',
      'Invalid resource conditions returned from permission policy',
    ],
    [
      'wrong-plugin',
      "has the pluginId 'catalog', and needs 'reconciliation-health'",
    ],
    ['unknown-rule', "Permission rule 'IS_ODD' does not exist"],
    ['bad-params', 'Parameters to rule are invalid'],
  ])('shows %s nothing, and says why', async (user, cause) => {
    const logged = jest.spyOn(console, 'error').mockImplementation();
    const answers = [
      await backend.call(user, '/overview'),
      await backend.call(user, '/entities/component/default/shop/health'),
    ];
    expect(answers.map(({ body }) => Boolean(body.error))).toEqual([
      true,
      true,
    ]);
    expect(JSON.stringify(answers) + logged.mock.calls.join()).toContain(cause);
  });
});
