import { readFileSync } from 'node:fs';
import { join } from 'node:path';
// A devDependency of packages/backend. From here, its config schema would reach the example app and demand `permission.rbac`.
// eslint-disable-next-line @backstage/no-undeclared-imports
import rbacModule from '@backstage-community/plugin-rbac-backend';
import { permissionsServiceFactory } from '@backstage/backend-defaults/permissions';
import {
  coreServices,
  createBackendModule,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import catalogPlugin from '@backstage/plugin-catalog-backend';
import {
  catalogProcessingExtensionPoint,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import permissionPlugin from '@backstage/plugin-permission-backend';
import { loadAll } from 'js-yaml';
import { waitFor } from 'reconciliation-health-lab';
import { databases } from './databases';
import { authWithActor } from './permissionFeatures';
import { components, startWithPolicy } from './startWithPolicy';

// The root's `resolutions` give the RBAC backend an older library than its own, which lacks these two accessors.
jest.mock('@backstage-community/plugin-rbac-common', () => ({
  isPermissionInfo: entry => typeof entry === 'object',
  permissionMappingAction: entry => entry.action ?? entry,
  ...jest.requireActual('@backstage-community/plugin-rbac-common'),
}));

export const examples = join(__dirname, '../../../../examples');

const located = entity => ({
  ...entity,
  metadata: {
    ...entity.metadata,
    annotations: {
      ...entity.metadata.annotations,
      'backstage.io/managed-by-location': 'test:all',
      'backstage.io/managed-by-origin-location': 'test:all',
    },
  },
});

const providing = entities =>
  createBackendModule({
    pluginId: 'catalog',
    moduleId: 'test-entities',
    register: env =>
      env.registerInit({
        deps: { processing: catalogProcessingExtensionPoint },
        async init({ processing }) {
          processing.addEntityProvider({
            getProviderName: () => 'test',
            connect: connection =>
              connection.applyMutation({
                type: 'full',
                entities: entities.map(one => ({ entity: located(one) })),
              }),
          });
        },
      }),
  });

const databaseForEach = own =>
  createServiceFactory({
    service: coreServices.database,
    deps: { plugin: coreServices.pluginMetadata },
    factory: async ({ plugin }) =>
      mockServices.database({
        knex:
          plugin.getId() === 'reconciliation-health'
            ? own
            : await databases.init('SQLITE_3'),
      }),
  });

/** The real RBAC plugin on these files, and a real catalog with the example's groups. `users` has each one's team by name. */
export async function startWithRbacPlugin({
  csvFile,
  conditionsFile,
  users,
  settings,
}) {
  const groups = loadAll(
    readFileSync(join(examples, 'org.yaml'), 'utf8'),
  ).filter(({ kind }) => kind === 'Group');
  const entities = [
    ...groups,
    ...Object.entries(users).map(([name, team]) => ({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'User',
      metadata: { name },
      spec: { memberOf: [team] },
    })),
    ...components.map(({ relations: [{ targetRef }], ...entity }) => ({
      ...entity,
      spec: { type: 'service', lifecycle: 'production', owner: targetRef },
    })),
  ];
  const backend = await startWithPolicy({
    teamOf: name => users[name],
    settings,
    permission: {
      rbac: {
        'policies-csv-file': csvFile,
        conditionalPoliciesFile: conditionsFile,
        pluginsWithPermission: ['catalog', 'reconciliation-health'],
        admin: { users: [{ name: 'user:default/root' }] },
      },
    },
    config: {
      backend: {
        database: { client: 'better-sqlite3', connection: ':memory:' },
      },
    },
    withoutServices: [catalogServiceRef, coreServices.database],
    features: db => [
      databaseForEach(db),
      authWithActor,
      permissionsServiceFactory,
      permissionPlugin,
      rbacModule,
      catalogPlugin,
      providing(entities),
    ],
  });

  await waitFor(
    'the catalog to have each entity and each member',
    async () => {
      const response = await fetch(
        `${await backend.getBaseUrl('catalog')}/entities`,
        { headers: { authorization: mockCredentials.service.header() } },
      );
      const found = await response.json();
      const members = found
        .flatMap(({ relations }) => relations)
        .filter(({ type }) => type === 'hasMember');
      return (
        found.length === entities.length &&
        members.length === Object.keys(users).length
      );
    },
    60_000,
  );
  return backend;
}
