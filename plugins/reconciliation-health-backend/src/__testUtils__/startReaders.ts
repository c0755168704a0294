import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { ViewFilter } from '../access/ViewFilter';
import { readSettings } from '../config/readSettings';
import { HealthReader } from '../health/HealthReader';
import { readHistory } from '../history/readHistory';
import { IncidentDesk } from '../incidents/IncidentDesk';
import { IncidentReader } from '../incidents/IncidentReader';
import { createReaders } from '../overview/createReaders';
import { readChanges } from '../runtime/readChanges';
import { FindingSilences } from '../silences/FindingSilences';
import { SilenceDesk } from '../silences/SilenceDesk';

export const userNamed = name => mockCredentials.user(`user:default/${name}`);

/**
 * All that answers a user from the database, without a server. `users` has by name each one's `team`, the names of the
 * entities that the policy `hides` from them, and the permissions that it `denies`. Team `platform` are admins.
 */
export function startReaders(db, entities, users, config = {}) {
  const userOf = ({ principal }) =>
    users[principal.userEntityRef?.split('/')[1]] ?? {};
  const permissions = {
    async authorize(requests, { credentials }) {
      const { hides = [], denies = [] } = userOf(credentials);
      return requests.map(({ permission, resourceRef = '/' }) => ({
        result:
          denies.includes(permission.name) ||
          hides.includes(resourceRef.split('/')[1])
            ? 'DENY'
            : 'ALLOW',
      }));
    },
    async authorizeConditional(queries, { credentials }) {
      const { hides } = userOf(credentials);
      return queries.map(({ permission }) =>
        hides && permission.name.endsWith('health.read')
          ? { result: 'CONDITIONAL', conditions: { not: hides } }
          : { result: 'ALLOW' },
      );
    },
  };
  const services = {
    auth: mockServices.auth(),
    catalog: {
      getEntityByRef: ref =>
        catalogServiceMock({ entities }).getEntityByRef(ref),
      getEntitiesByRefs: ({ entityRefs }) =>
        catalogServiceMock({ entities }).getEntitiesByRefs({ entityRefs }),
    },
    db,
    permissions,
    settings: {
      ...readSettings(new ConfigReader(config)),
      admins: ['group:default/platform'],
    },
    userInfo: {
      getUserInfo: async credentials => ({
        userEntityRef: credentials.principal.userEntityRef,
        ownershipEntityRefs: [`group:default/${userOf(credentials).team}`],
      }),
    },
  };
  const filter = new ViewFilter(services);
  const health = new HealthReader({ ...services, filter, onNewEntity() {} });
  const context = {
    ...services,
    filter,
    health,
    ...createReaders({ ...services, filter }),
  };
  const incidents = new IncidentReader(context);
  return {
    ...context,
    incidents,
    incidentDesk: new IncidentDesk({ ...context, incidents }),
    silenceDesk: new SilenceDesk(context),
    findingSilences: new FindingSilences(context),
    healthOf: async (name, credentials) =>
      health.read(
        await filter.entity(credentials, `component:default/${name}`),
        credentials,
      ),
    objectsOf: name =>
      db('object_trees')
        .where({ entity_ref: `component:default/${name}` })
        .pluck('tree')
        .then(trees => trees.flatMap(tree => JSON.parse(tree).objects)),
    changesOf: name =>
      readChanges(db, `component:default/${name}`, { limit: 100 }),
    historyOf: (name, credentials) =>
      readHistory(db, `component:default/${name}`, { limit: 100 }, veiled =>
        filter.others(credentials, veiled),
      ),
  };
}
