import { readFileSync } from 'node:fs';
import { createMockDirectory } from '@backstage/backend-test-utils';
import {
  actionPermissions,
  reconciliationHealthPermissions,
  withOwnResourceType,
} from 'backstage-plugin-reconciliation-health-common';
import { dump } from 'js-yaml';
import {
  examples,
  startWithRbacPlugin,
} from '../__testUtils__/startWithRbacPlugin';

jest.setTimeout(90_000);

const WARNING = "The RBAC plugin's rules for 'catalog-entity'";
const optedIn = { permissions: { ownResourceTypes: true } };
const short = ({ name }) => name.replace('reconciliation-health.', '');
const onEntity = reconciliationHealthPermissions.filter(
  ({ type }) => type === 'resource',
);
const everything = onEntity.map(short).sort();
const removals = [
  'action.decommission',
  'action.finalize',
  'action.release-claim',
  'action.uninstall-release',
];

it('has each permission in the manual, with its action', () => {
  const rows = readFileSync(`${examples}/../docs/permissions.md`, 'utf8')
    .split('\n')
    .map(line => line.split('|').map(cell => cell.trim()));
  expect(
    reconciliationHealthPermissions.filter(
      one =>
        !rows.some(
          ([, names, action]) =>
            names?.includes(`\`${short(one)}\``) &&
            action === `\`${one.attributes.action}\``,
        ),
    ),
  ).toEqual([]);
});

describe('the example policy', () => {
  let backend;
  beforeAll(async () => {
    backend = await startWithRbacPlugin({
      csvFile: `${examples}/rbac-plugin/policy.csv`,
      conditionsFile: `${examples}/rbac-plugin/conditional-policies.yaml`,
      settings: { ...optedIn, auditors: ['group:default/platform'] },
      users: {
        ann: 'team-a',
        bob: 'team-b',
        sam: 'sre',
        pat: 'platform',
        root: 'platform',
      },
    });
  });
  afterAll(() => backend?.stop());

  it.each([
    ['an owner who may remove', 'ann', 'shop', everything],
    [
      'an owner who may not',
      'bob',
      'blog',
      everything.filter(name => !removals.includes(name)),
    ],
    ['a remover who is no owner', 'ann', 'blog', ['health.read']],
    ['a developer who is no owner', 'bob', 'shop', ['health.read']],
    ['on call', 'sam', 'shop', ['action.restart', 'health.read', 'logs.read']],
    ['the platform team', 'pat', 'shop', ['health.read']],
  ])('gives %s what it says', async (_, user, entity, wanted) => {
    expect(await backend.granted(user, entity)).toEqual(wanted);
  });

  it.each([
    [
      'bob',
      'incident.acknowledge maintenance.silence retained-data.read action.reattach-data',
    ],
    ['sam', 'incident.acknowledge'],
    [
      'pat',
      'incident.acknowledge platform.read audit.read retained-data.read action.purge-data',
    ],
    ['stranger', ''],
  ])('gives %s the basic permissions "%s"', async (user, wanted) => {
    const items = reconciliationHealthPermissions
      .filter(({ type }) => type === 'basic')
      .map(permission => ({ id: short(permission), permission }));
    const { body } = await backend.call(
      user,
      '/authorize',
      { items },
      'permission',
    );
    expect(
      new Set(
        body.items.flatMap(({ id, result }) => (result === 'ALLOW' ? id : [])),
      ),
    ).toEqual(new Set(wanted.split(' ').filter(Boolean)));
  });

  it.each([
    ['a plan', '/plans'],
    [
      'an MCP preview',
      '/.backstage/actions/v1/actions/reconciliation-health:preview-plan/invoke',
    ],
  ])('lets only the owner on to the cluster for %s', async (_, path) => {
    const refusalOf = async user =>
      (
        await backend.call(user, path, {
          action: 'decommission',
          cluster: 'one',
          entityRef: 'component:default/shop',
        })
      ).body.error.message;
    expect(await refusalOf('ann')).toContain('Cluster one could not be read');
    for (const user of ['bob', 'sam'])
      expect(await refusalOf(user)).toContain(
        'You do not have the permission `reconciliation-health.action.decommission`',
      );
  });

  it.each(['shop', 'gone'])(
    'shows the uninstall on %s to its owner only',
    async name => {
      const counts = [];
      for (const user of ['ann', 'bob', 'sam']) {
        const { body } = await backend.call(
          user,
          `/entities/component/default/${name}/operations`,
        );
        counts.push(body.items.length);
      }
      expect(counts).toEqual([1, 0, 0]);
    },
  );

  it('answers an app that asks the permission backend itself', async () => {
    const permission = withOwnResourceType(actionPermissions.decommission);
    const items = [
      'component:default/shop',
      'Component:default/Shop',
      'component:default/blog',
      'component:default/gone',
      'not a ref',
    ].map(resourceRef => ({ id: resourceRef, permission, resourceRef }));
    const { body } = await backend.call(
      'ann',
      '/authorize',
      { items },
      'permission',
    );
    expect(body.items.map(({ result }) => result)).toEqual([
      'ALLOW',
      'ALLOW',
      'DENY',
      'DENY',
      'DENY',
    ]);
  });

  // Before version 8, the RBAC plugin takes the first permission with a condition's type and action.
  it('offers each permission under a type of its own, with the owner rule', async () => {
    const offered = async what =>
      (
        await backend.call('root', `/plugins/${what}`, undefined, 'permission')
      ).body.find(({ pluginId }) => pluginId === 'reconciliation-health');
    const { policies } = await offered('policies');
    const { rules } = await offered('condition-rules');
    const names = onEntity.map(({ name }) => name);

    expect(policies).toHaveLength(reconciliationHealthPermissions.length);
    expect(policies.flatMap(({ resourceType }) => resourceType ?? [])).toEqual(
      names,
    );
    expect(
      rules.filter(({ name }) => name === 'IS_ENTITY_OWNER'),
    ).toMatchObject(
      names.map(resourceType => ({
        resourceType,
        paramsSchema: { required: ['claims'] },
      })),
    );
  });

  it('gives no warning', () => {
    expect(backend.logs.join()).not.toContain(WARNING);
  });
});

describe('a policy with a role for each case', () => {
  const toOwners = (user, pluginId, resourceType, action) => ({
    result: 'CONDITIONAL',
    roleEntityRef: `role:default/${user}`,
    pluginId,
    resourceType,
    permissionMapping: [action],
    conditions: {
      rule: 'IS_ENTITY_OWNER',
      resourceType,
      params: { claims: ['$ownerRefs'] },
    },
  });
  const health = 'reconciliation-health.health.read';
  const restart = actionPermissions.restart.name;
  // Each user has a role of their own name.
  const lines = {
    ...Object.fromEntries(everything.map(user => [user, [`${health}, read`]])),
    'health.read': [],
    'catalog-reader': ['catalog-entity, read'],
    'catalog-deleter': ['catalog-entity, delete'],
    'catalog-updater': ['catalog-entity, update'],
    'catalog-owner': [],
    both: [`${restart}, update`],
  };
  const directory = createMockDirectory({
    content: {
      'policy.csv': Object.entries(lines)
        .flatMap(([user, own]) => [
          `g, user:default/${user}, role:default/${user}`,
          ...['catalog.entity.read, read', ...own].map(
            line => `p, role:default/${user}, ${line}, allow`,
          ),
        ])
        .join('\n'),
      'conditions.yaml': [
        ...onEntity.map(one =>
          toOwners(
            short(one),
            'reconciliation-health',
            one.name,
            one.attributes.action,
          ),
        ),
        toOwners('catalog-owner', 'catalog', 'catalog-entity', 'delete'),
        toOwners('both', 'reconciliation-health', restart, 'update'),
      ]
        .map(one => dump(one))
        .join('---\n'),
    },
  });
  const start = settings =>
    startWithRbacPlugin({
      csvFile: directory.resolve('policy.csv'),
      conditionsFile: directory.resolve('conditions.yaml'),
      users: Object.fromEntries(
        Object.keys(lines).map(user => [user, 'team-a']),
      ),
      settings,
    });
  const actionsThat = effect =>
    onEntity
      .filter(
        one =>
          one.name.includes('.action.') && one.attributes.action === effect,
      )
      .map(short)
      .sort();
  const catalogCases = [
    ['catalog-reader', ['health.read', 'logs.read']],
    ['catalog-deleter', actionsThat('delete')],
    ['catalog-updater', actionsThat('update')],
    ['catalog-owner', actionsThat('delete')],
  ];
  let backend;

  describe('with its own resource types', () => {
    beforeAll(async () => {
      backend = await start(optedIn);
    });
    afterAll(() => backend?.stop());

    it.each(everything.filter(name => name !== 'health.read'))(
      'grants %s alone, to owners only',
      async name => {
        expect(await backend.granted(name, 'shop')).toEqual(
          [name, 'health.read'].sort(),
        );
        expect(await backend.granted(name, 'blog')).toEqual(['health.read']);
      },
    );

    it('grants health.read alone, to owners only, in lists too', async () => {
      expect(await backend.granted('health.read', 'shop')).toEqual([
        'health.read',
      ]);
      expect(await backend.granted('health.read', 'blog')).toEqual([]);
      expect(await backend.overviewOf('health.read')).toEqual(['shop']);
      expect(await backend.overviewOf('logs.read')).toHaveLength(2);
    });

    it.each(catalogCases)('grants %s nothing', async (...[user]) => {
      expect(await backend.granted(user, 'shop')).toEqual([]);
    });

    it('shows the operations of an entity that has gone only with their own action', async () => {
      const path = '/entities/component/default/gone/operations';
      const counts = [];
      for (const user of [
        'action.uninstall-release',
        'action.finalize',
        'catalog-deleter',
        'catalog-owner',
      ])
        counts.push((await backend.call(user, path)).body.items.length);
      expect(counts).toEqual([1, 0, 0, 0]);
    });

    it('lets a condition win over a line that allows', async () => {
      expect(await backend.granted('both', 'shop')).toEqual(['action.restart']);
      expect(await backend.granted('both', 'blog')).toEqual([]);
    });
  });

  describe('without them', () => {
    beforeAll(async () => {
      backend = await start({});
    });
    afterAll(() => backend?.stop());

    it.each(catalogCases)('also grants %s %j', async (user, wanted) => {
      expect(await backend.granted(user, 'shop')).toEqual(wanted);
    });

    it('warns once', () => {
      expect(backend.logs.filter(line => line.includes(WARNING))).toHaveLength(
        1,
      );
    });
  });
});
