import { readFileSync } from 'node:fs';
import { metricsServiceRef } from '@backstage/backend-plugin-api/alpha';
import { mockCredentials } from '@backstage/backend-test-utils';
import mcpPlugin from '@backstage/plugin-mcp-actions-backend';
import {
  deployment,
  kinds,
  startLab,
  waitFor,
} from 'reconciliation-health-lab';
import { load } from 'js-yaml';
import { databases } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import {
  finishedJob,
  heldClaim,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import { decisions } from '../__testUtils__/permissionFeatures';
import { startActing } from '../__testUtils__/startActing';
import { provide } from '../__testUtils__/startBackend';
import { startRecorder } from '../__testUtils__/startRecorder';
import { openApiPath } from './createRouter';

jest.setTimeout(120_000);

// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const { paths } = load(readFileSync(openApiPath, 'utf8'));

/** All of payroll's objects, its owner and its system have one of these in their name. */
const traces = /payroll|salaries|team-b|finance|deletion\.claim-held/;
const payroll = component(
  'payroll',
  { [ID]: 'payroll' },
  'group:default/team-b',
);
payroll.relations.push({ type: 'partOf', targetRef: 'system:default/finance' });
const entities = [component('shop', { [ID]: 'shop' }), payroll];

// `shop-only` is held back by the policy's conditions on all permissions, and this user by the catalog's alone.
decisions['user:default/catalog-bound'] = permission =>
  permission.name === 'catalog.entity.read'
    ? decisions['user:default/shop-only'](permission)
    : undefined;
const find = (ref, { principal }) =>
  principal.userEntityRef?.endsWith('catalog-bound') && !ref.endsWith('/shop')
    ? undefined
    : entities.find(({ metadata }) => ref.endsWith(`/${metadata.name}`));
const catalog = {
  getEntityByRef: async (ref, { credentials }) => find(ref, credentials),
  getEntitiesByRefs: async ({ entityRefs }, { credentials }) => ({
    items: entityRefs.map(ref => find(ref, credentials)),
  }),
};

const measured = [];
const instrument = name => ({
  add: (_, labels) => measured.push({ name, ...labels }),
  record: (_, labels) => measured.push({ name, ...labels }),
  addCallback() {},
});

let lab;
let recorder;
let db;
let backend;
let target;
let operation;
let plan;
let incident;

async function call(user, method, path, body?, pluginId?) {
  const base = await backend.getBaseUrl(pluginId ?? 'reconciliation-health');
  const response = await fetch(base + path, {
    method,
    headers: {
      authorization: mockCredentials.user.header(`user:default/${user}`),
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: body && JSON.stringify(body),
  });
  return `${response.status} ${await response.text()}`;
}

const mcp = (user, method, params) =>
  call(
    user,
    'POST',
    '/v1',
    { jsonrpc: '2.0', id: 1, method, params },
    'mcp-actions',
  );
const useTool = (user, name, input) =>
  mcp(user, 'tools/call', {
    name: `reconciliation-health.${name}`,
    arguments: input,
  });

/** Every route in openapi.yaml and every MCP action, asked about the named entity. */
async function askEverything(user, name, { id } = operation) {
  const entityRef = `component:default/${name}`;
  const asked = { entityRef, cluster: 'lab', action: 'purge-job', target };
  const silence = { cluster: 'lab', findingId: 'a' };
  const [{ metadata: pod }] = await lab.list({
    ...kinds.pod,
    namespace: name === 'ledger' ? name : 'payroll',
  });
  const inspected = {
    query: new URLSearchParams({ cluster: 'lab', uid: pod.uid }),
  };
  const requests = {
    'get /entities/{kind}/{namespace}/{name}/logs': inspected,
    'get /entities/{kind}/{namespace}/{name}/events': inspected,
    'get /audit': { query: 'from=2020-01-01&until=2100-01-01' },
    'get /setup/cluster': { query: 'name=lab' },
    'post /plans': { body: asked },
    'post /operations': { body: { planId: plan.id, confirmation: 'wrong' } },
    'put /entities/{kind}/{namespace}/{name}/silences': {
      body: { ...silence, reason: 'a', until: '2020-01-01T00:00:00Z' },
    },
    'put /incidents/{id}/acknowledgement': { body: { note: 'Mine.' } },
    'post /silences': {
      body: { cluster: 'lab', reason: 'a', until: '2020-01-01T00:00:00Z' },
    },
    'delete /entities/{kind}/{namespace}/{name}/silences': {
      query: new URLSearchParams(silence),
    },
  };
  const parts = {
    kind: 'component',
    namespace: 'default',
    name,
    id,
  };

  const answers = {};
  for (const [route, methods] of Object.entries(paths)) {
    for (const method of Object.keys(methods)) {
      const key = `${method} ${route}`;
      // The admin would succeed in that.
      if (user === 'admin' && route.endsWith('/cancel')) continue;
      const { body, query = '' } = requests[key] ?? {};
      const path = route
        .replace('/incidents/{id}', `/incidents/${incident.id}`)
        .replace(/\{(\w+)\}/g, (_, part) => parts[part]);
      answers[key] = await call(
        user,
        method.toUpperCase(),
        `${path}?${query}`,
        body,
      );
    }
  }
  for (const path of [
    `/retained-data?entityRef=${encodeURIComponent(entityRef)}`,
    `/overview?text=${name}`,
    `/incidents?text=${name}`,
    `/overview/export?text=${name}`,
    '/causes?scope=no-entity',
  ])
    answers[path.replace(name, 'NAME')] = await call(user, 'GET', path);
  answers['get-entity-health'] = await useTool(user, 'get-entity-health', {
    entityRef,
  });
  answers['search-findings'] = await useTool(user, 'search-findings', {});
  answers['preview-plan'] = await useTool(user, 'preview-plan', asked);
  return answers;
}

const json = async (user, path) =>
  JSON.parse((await call(user, 'GET', path)).slice(4));

beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'argo', 'platform'] });
  recorder = await startRecorder(lab);
  await lab.apply([
    ownedNamespace('shop'),
    ownedNamespace('payroll', 'team-b'),
  ]);
  const script = { 'exit-code': 1 };
  const [, failed, held, { ref: freed }] = await Promise.all([
    finishedJob(lab, 'shop', 'import', { script }),
    finishedJob(lab, 'payroll', 'salaries', { script }),
    finishedJob(lab, 'payroll', 'salaries-held', {
      metadata: { finalizers: ['example.com/hold'] },
    }),
    heldClaim(lab, 'payroll', 'salaries-old'),
    heldClaim(lab, 'payroll', 'salaries-data'),
  ]);
  target = targetOf(failed);

  db = await databases.init(databaseId);
  backend = await startActing({
    lab,
    recorder,
    db,
    entities,
    catalog,
    scan: true,
    settings: {
      environments: [
        { name: 'staging', clusters: ['lab'], namespaces: ['shop'] },
        { name: 'prod', clusters: ['lab'] },
      ],
    },
    features: [
      mcpPlugin,
      provide(metricsServiceRef, {
        createCounter: instrument,
        createGauge: instrument,
        createHistogram: instrument,
        createObservableGauge: instrument,
      }),
    ],
    config: {
      backend: { actions: { pluginSources: ['reconciliation-health'] } },
    },
  });
  const owner = backend.as('outsider');
  await owner.run('payroll', 'release-claim', targetOf(freed));
  operation = await owner.start('payroll', 'purge-job', targetOf(held));
  plan = await owner.plan('payroll', 'purge-job', target);
  await waitFor(
    'all of it to be stored',
    async () =>
      (await json('admin', '/overview/facets')).code.includes('job.failed') &&
      (await json('admin', '/retained-data')).items.length > 0,
  );
  incident = await waitFor(
    'its incident',
    async () =>
      (
        await json('admin', '/incidents?text=payroll&code=job.failed')
      ).items[0],
  );
}, 300_000);
afterAll(async () => {
  await backend?.stop();
  await recorder?.stop();
  await lab?.stop();
});

it('shows an admin the entity wherever it can be shown', async () => {
  const answers = await askEverything('admin', 'payroll');
  const telling = Object.keys(answers).filter(key => traces.test(answers[key]));
  expect(telling).toEqual(
    expect.arrayContaining([
      'get /entities/{kind}/{namespace}/{name}/health',
      'get /entities/{kind}/{namespace}/{name}/history',
      'get /entities/{kind}/{namespace}/{name}/objects',
      'get /entities/{kind}/{namespace}/{name}/events',
      'get /entities/{kind}/{namespace}/{name}/operations',
      'get /operations/{id}',
      'get /overview',
      'get /overview/export',
      'get /overview/facets',
      'get /overview/operations',
      'get /causes',
      'get /incidents',
      'get /incidents/teams',
      'get /incidents/{id}',
      'get /retained-data',
      'post /plans',
      'get-entity-health',
      'search-findings',
      'preview-plan',
    ]),
  );
});

/** A refusal repeats the name that was asked for. */
const withoutEcho = (text, name) =>
  text.replace(new RegExp(`(default(/|%2F)|text=)${name}`, 'g'), 'NAME');

it('answers for an entity that the catalog hides as for one that does not exist', async () => {
  const answersOn = async name =>
    Object.entries(await askEverything('catalog-bound', name))
      .filter(([key]) => !key.endsWith('/trend'))
      .map(([key, text]) => [
        key,
        withoutEcho(text, name).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, ''),
      ]);
  expect(await answersOn('payroll')).toEqual(await answersOn('nothing'));
});

describe.each(['shop-only', 'catalog-bound'])('the user %s', user => {
  it('learns nothing of it from any route or MCP action', async () => {
    const answers = Object.entries(await askEverything(user, 'payroll'));
    expect(
      answers.filter(([, text]) => traces.test(withoutEcho(text, 'payroll'))),
    ).toEqual([]);
    const { state } = await backend.as('outsider').read(operation.id);
    expect(state).toBe('running');
  });

  it('is told totals without it', async () => {
    const counts = async who => [
      (await json(who, '/overview')).totals.entities,
      (await json(who, '/causes?code=job.failed')).total,
      ...[(await json(who, '/overview/trend')).points.at(-1)].map(
        ({ critical, warning }) => critical + warning,
      ),
    ];
    expect(await counts('admin')).toEqual([2, 2, 2]);
    expect(await counts(user)).toEqual([1, 1, 1]);
  });
});

it('shows the set-up only to admins, once the config has some', async () => {
  for (const path of ['/setup', '/setup/cluster?name=lab']) {
    expect(await call('admin', 'GET', path)).toMatch(/^200 /);
    expect(await call('owner', 'GET', path)).toMatch(/^403 .*admins/);
    const asService = await backend.get(path, mockCredentials.service.header());
    expect(asService.status).toBe(403);
  }
});

it('asks every MCP action that there is', async () => {
  const listed = await mcp('admin', 'tools/list', {});
  const names = [...listed.matchAll(/"reconciliation-health\.([\w-]+)"/g)];
  const asked = Object.keys(await askEverything('denied', 'payroll'));
  expect(asked.filter(key => !key.includes('/')).sort()).toEqual(
    names.map(([, name]) => name).sort(),
  );
});

describe('what a container wrote', () => {
  const written = /a private line|a last word/g;
  const ledger = component(
    'ledger',
    { [ID]: 'ledger' },
    'group:default/team-c',
  );
  const onLogs = user => permission =>
    permission.name === 'reconciliation-health.logs.read'
      ? decisions[`user:default/${user}`](permission)
      : undefined;
  decisions['user:default/no-logs'] = onLogs('denied');
  decisions['user:default/shop-logs'] = onLogs('shop-only');
  let purge;
  const seenBy = async user =>
    (await call(user, 'GET', `/operations/${purge.id}`)).match(written) ?? [];

  beforeAll(async () => {
    entities.push(ledger);
    await lab.apply(ownedNamespace('ledger'));
    const script = {
      log: 'a private line',
      'termination-message': 'a last word',
    };
    const job = await finishedJob(lab, 'ledger', 'closing', { script });
    await finishedJob(lab, 'ledger', 'opening', { script });
    purge = await backend.as('owner').run('ledger', 'purge-job', targetOf(job));
  });

  it('is shown with the logs permission', async () => {
    expect(await seenBy('colleague')).toEqual([
      'a last word',
      'a private line',
    ]);
    await waitFor('a scan of the pod that is left', async () => {
      const answers = await askEverything('admin', 'ledger', purge);
      return answers['get /entities/{kind}/{namespace}/{name}/logs'].match(
        written,
      );
    });
  });

  it.each(['no-logs', 'shop-logs'])(
    'reaches %s by no route or MCP action',
    async user => {
      const answers = Object.entries(
        await askEverything(user, 'ledger', purge),
      );
      expect(answers.filter(([, text]) => text.match(written))).toEqual([]);
      expect((await backend.as(user).read(purge.id)).saved).toMatchObject([
        {
          summary: expect.stringContaining('exited with code 0'),
          logs: [{ error: expect.stringContaining('logs.read') }],
        },
      ]);
    },
  );

  it('still needs the permission once the entity has gone', async () => {
    entities.splice(entities.indexOf(ledger), 1);
    expect(await seenBy('colleague')).toHaveLength(2);
    for (const user of ['no-logs', 'shop-logs']) {
      expect((await backend.as(user).read(purge.id)).saved).toHaveLength(1);
      expect(await seenBy(user)).toEqual([]);
    }
  });
});

it('sends signals that say nothing, and metrics that name nothing', () => {
  expect(backend.signals.length).toBeGreaterThan(0);
  expect(JSON.stringify([backend.signals, measured])).not.toMatch(traces);
  for (const { message } of backend.signals) expect(message).toEqual({});
  expect(measured).toEqual(
    expect.arrayContaining([
      { name: 'reconciliation_health.scan.duration', cluster: 'lab' },
      {
        name: 'reconciliation_health.operations',
        action: 'release-claim',
        outcome: 'succeeded',
      },
    ]),
  );
});

it('offers MCP clients three actions, which write nothing', async () => {
  const listed = await mcp('admin', 'tools/list', {});
  expect(listed.match(/"readOnlyHint":\w+/g)).toEqual(
    Array(3).fill('"readOnlyHint":true'),
  );
  recorder.reset();
  const plans = await db('plans').pluck('id');
  const preview = await useTool('outsider', 'preview-plan', {
    entityRef: 'component:default/payroll',
    cluster: 'lab',
    action: 'purge-job',
    target,
  });
  expect(preview).toMatch(/removes.*salaries/s);
  expect(await db('plans').pluck('id')).toEqual(plans);
  expect(recorder.writes).toEqual([]);
  expect(await lab.get({ ...kinds.job, ...target })).toBeDefined();
});

it('previews an action on a workload for MCP clients, with its options', async () => {
  await lab.apply(deployment('shop', 'web'));
  const preview = (action, options?) =>
    useTool('owner', 'preview-plan', {
      entityRef: 'component:default/shop',
      cluster: 'lab',
      action,
      target: { kind: 'Deployment', namespace: 'shop', name: 'web' },
      options,
    });
  expect(await preview('restart')).toMatch(/blockers\W+\[\].*restartedAt/s);
  expect(await preview('rollback', { pause: true })).toContain(
    'no-good-revision',
  );
  expect(await preview('restart', { pause: true })).toMatch(/isError\W+true/);
  expect(recorder.writes).toEqual([]);
});

it('filters by environment in the routes, the export and the MCP actions', async () => {
  const entityRef = 'component:default/shop';
  const answersFor = environment =>
    Promise.all([
      call(
        'admin',
        'GET',
        `/entities/component/default/shop/health?environment=${environment}`,
      ),
      call('admin', 'GET', `/overview?environment=${environment}&text=shop`),
      call(
        'admin',
        'GET',
        `/overview/export?environment=${environment}&text=shop`,
      ),
      useTool('admin', 'get-entity-health', { entityRef, environment }),
      useTool('admin', 'search-findings', {
        environment: [environment],
        text: 'shop',
      }),
    ]);

  for (const answer of await answersFor('staging'))
    expect(answer).toContain('job.failed');
  for (const answer of await answersFor('prod'))
    expect(answer).not.toMatch(/job\.failed|Error/);
  for (const answer of await answersFor('prd'))
    expect(answer).toContain('There is no environment');
});
