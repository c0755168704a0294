import { coreServices } from '@backstage/backend-plugin-api';
import { mockCredentials } from '@backstage/backend-test-utils';
import {
  isOpen,
  ReconciliationHealthClient,
} from 'backstage-plugin-reconciliation-health-common';
import { waitFor } from 'reconciliation-health-lab';
import { permissionFeatures } from './permissionFeatures';
import { assertAsSpecified, provide, startBackend } from './startBackend';

/** Everyone else is in team-a. */
const groups = {
  outsider: 'team-b',
  admin: 'platform',
  sre: 'sre',
  'other-sre': 'sre',
  dba: 'dba',
};

const userInfo = {
  async getUserInfo({ principal: { userEntityRef } }) {
    const group = groups[userEntityRef.split('/')[1]] ?? 'Team-A';
    return {
      userEntityRef,
      ownershipEntityRefs: [userEntityRef, `group:default/${group}`],
    };
  },
};

function recordingAuditor(audits) {
  return {
    async createEvent({ eventId, meta }) {
      const note = status => async end => {
        audits.push({
          eventId,
          status,
          ...meta,
          ...end?.meta,
          error: end?.error?.message,
        });
      };
      return { success: note('succeeded'), fail: note('failed') };
    },
  };
}

function session(backend, token) {
  const client = new ReconciliationHealthClient({ discoveryApi: backend });
  const options = { token };
  const read = async id =>
    assertAsSpecified('Operation', await client.getOperation(id, options));
  const entity = name => ({ kind: 'component', namespace: 'default', name });

  const ask = async request =>
    assertAsSpecified(
      'OpenPlan',
      await client.createPlan({ cluster: 'lab', ...request }, options),
    );
  const plan = (name, action, target?, cluster = 'lab') =>
    ask({ entityRef: `component:default/${name}`, cluster, action, target });
  const confirm = async ({ id, confirmation }, rest = {}) =>
    assertAsSpecified(
      'Operation',
      await client.startOperation(
        { planId: id, confirmation, ...rest },
        options,
      ),
    );
  const until = ({ id }, holds) =>
    waitFor(
      `the operation to satisfy ${holds}`,
      async () => {
        const operation = await read(id);
        if (!holds(operation))
          throw new Error(JSON.stringify([operation.outcome, operation.steps]));
        return operation;
      },
      240_000,
    );
  const end = operation => until(operation, one => !isOpen(one));
  const start = async (name, action, target?) =>
    confirm(await plan(name, action, target));

  return {
    ask,
    plan,
    confirm,
    start,
    until,
    end,
    read,
    run: async (name, action, target?) =>
      end(await start(name, action, target)),
    cancel: ({ id }) => client.cancelOperation(id, options),
    approve: async ({ id }, note?) =>
      assertAsSpecified(
        'Operation',
        await client.approveOperation(id, { note }, options),
      ),
    reject: ({ id }, note?) => client.rejectOperation(id, { note }, options),
    startApproved: ({ id }) => client.startApprovedOperation(id, options),
    approvals: async () =>
      assertAsSpecified(
        'OperationList',
        await client.listApprovals({}, options),
      ),
    audit: async query => (await client.exportAudit(query, options)).text(),
    list: async (name, page?) =>
      assertAsSpecified(
        'OperationList',
        await client.listOperations(entity(name), page, options),
      ),
    listOwn: async (page?) =>
      assertAsSpecified(
        'OperationList',
        await client.listOwnOperations(page, options),
      ),
    retained: async (query?) =>
      assertAsSpecified(
        'RetainedDataList',
        await client.listRetainedData(query, options),
      ),
    availability: async name =>
      assertAsSpecified(
        'ActionAvailability',
        await client.getActionAvailability(entity(name), options),
      ),
  };
}

/** A backend that acts on the cluster `lab` through the recorder, behind the real permission backend. */
export async function startActing({
  lab,
  recorder,
  db,
  entities,
  actions = {},
  kinds = [],
  scan = false,
  clusters = undefined,
  catalog = {},
  audits = [],
  features = [],
  config = {},
  settings = {},
}) {
  const reader = {
    name: 'lab',
    url: lab.url,
    caData: lab.caData,
    token: lab.token('reader'),
  };
  const backend = await startBackend({
    db,
    entities,
    catalog,
    features: [
      ...permissionFeatures,
      ...features,
      provide(coreServices.userInfo, userInfo),
      provide(coreServices.auditor, recordingAuditor(audits)),
    ],
    config: {
      ...config,
      permission: { enabled: true },
      reconciliationHealth: {
        ...settings,
        admins: ['group:default/platform'],
        kinds,
        clusters: clusters ?? (scan ? [reader] : []),
        actions: {
          encryptionKey: 'a key that is long enough for the tests',
          clusters: [
            {
              name: 'lab',
              url: recorder.url,
              skipTLSVerify: true,
              token: lab.token('actor'),
            },
          ],
          ...actions,
        },
      },
    },
  });
  return {
    ...backend,
    audits,
    as: name =>
      session(backend, mockCredentials.user.token(`user:default/${name}`)),
    withToken: token => session(backend, token),
  };
}
