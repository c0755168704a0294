import { coreServices } from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import { isDataAction } from 'backstage-plugin-reconciliation-health-common';
import { migratedDatabase } from './databases';
import { component, finding, ID, jobRef, report } from './fixtures';
import { provide, startBackend } from './startBackend';
import { addCluster, reporting, syncEntities } from './storeScan';

const teams = ['team-a', 'team-b', 'sre', 'platform'].map(
  name => `group:default/${name}`,
);
const LINE = 'connection refused by the ledger';

/** Team-a owns `shop`, and team-b `blog`. */
export const components = [
  component('shop', { [ID]: 'shop' }, teams[0]),
  component('blog', { [ID]: 'blog' }, teams[1]),
];

function failing(id) {
  const evidence = [
    { label: 'Log', text: LINE, restrictedTo: jobRef, owners: teams },
  ];
  return report('degraded', { findings: [finding(id, { evidence })] });
}

/** An uninstall that has ended, of an entity that team-a owned. */
function pastOperation(name) {
  const heading = {
    id: name,
    action: 'uninstall-release',
    entityRef: `component:default/${name}`,
    cluster: 'one',
    startedBy: 'user:default/former',
    startedAt: new Date().toISOString(),
    consentedTo: teams.map(team => [team]),
    entityOwners: [teams[0]],
  };
  return {
    id: name,
    plan_id: name,
    entity_ref: heading.entityRef,
    started_by: heading.startedBy,
    state: 'succeeded',
    started_at: Date.now(),
    heading: JSON.stringify(heading),
    conclusion: JSON.stringify({
      state: 'succeeded',
      outcome: 'Done.',
      endedAt: heading.startedAt,
    }),
    mandate: '{}',
    progress: '{}',
  };
}

/**
 * The plugin with a stored scan of `components`, and operations on `shop` and on `gone`, which is in no catalog. The
 * cluster consents to every team, so the policy alone decides. `teamOf` gives a user's team by their name.
 */
export async function startWithPolicy({
  teamOf,
  permission = {},
  settings = {},
  config = {},
  features,
  ...options
}) {
  const db = await migratedDatabase('SQLITE_3');
  await syncEntities(db, components);
  const storeScan = await addCluster(db, 'one');
  await storeScan(reporting({ shop: failing('a'), blog: failing('b') }));
  await db('operations').insert(['shop', 'gone'].map(pastOperation));
  // Keeps the cluster listed, and the plugin from scanning it.
  const clusters = [{ name: 'one', kubeconfig: '/nowhere' }];
  await db('leases').update({ expires_at: Date.now() + 600_000 });

  const backend = await startBackend({
    ...options,
    db,
    entities: components,
    config: {
      ...config,
      permission: { enabled: true, ...permission },
      reconciliationHealth: { clusters, actions: { clusters }, ...settings },
    },
    features: [
      ...features(db),
      provide(coreServices.userInfo, {
        getUserInfo: async ({ principal: { userEntityRef } }) => ({
          userEntityRef,
          ownershipEntityRefs: [
            userEntityRef,
            `group:default/${teamOf(userEntityRef.split('/')[1])}`,
          ],
        }),
      }),
    ],
  });

  async function call(user, path, body?, pluginId = 'reconciliation-health') {
    const response = await fetch(
      `${await backend.getBaseUrl(pluginId)}${path}`,
      {
        method: body ? 'POST' : 'GET',
        headers: {
          authorization: mockCredentials.user.header(`user:default/${user}`),
          'content-type': 'application/json',
        },
        body: body && JSON.stringify(body),
      },
    );
    return { status: response.status, body: await response.json() };
  }

  /** The permissions on an entity that the routes honour, without their prefix. */
  async function granted(user, name) {
    const [health, history, actions] = await Promise.all(
      ['health', 'history', 'actions'].map(async route => {
        const path = `/entities/component/default/${name}/${route}`;
        const { status, body } = await call(user, path);
        if (status !== 200 && status !== 403)
          throw new Error(`${path}: ${JSON.stringify(body)}`);
        return body;
      }),
    );
    return [
      health.findings?.length && 'health.read',
      JSON.stringify(health).includes(LINE) && 'logs.read',
      history.maySilence && 'finding.silence',
      ...actions.items.map(
        ({ action, unavailable }) =>
          !unavailable && !isDataAction(action) && `action.${action}`,
      ),
    ]
      .filter(Boolean)
      .sort();
  }

  const overviewOf = async user =>
    (await call(user, '/overview')).body.items.map(
      ({ entityRef }) => entityRef.split('/')[1],
    );

  return { ...backend, call, granted, overviewOf };
}
