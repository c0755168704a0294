import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mockCredentials } from '@backstage/backend-test-utils';
// eslint-disable-next-line @backstage/no-mixed-plugin-imports -- only this test needs the real plugin beside the module
import healthPlugin from 'backstage-plugin-reconciliation-health-backend';
import {
  deployment,
  fluxRoot,
  job,
  kinds,
  PlainRelease,
  podScript,
  startLab,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { dump, load } from 'js-yaml';
import { OWNER, startScaffolder } from './__testUtils__/startScaffolder';

jest.setTimeout(180_000);

const ADMIN = 'user:default/admin';
const ID = 'backstage.io/kubernetes-id';
const APPROVER = 'user:default/approver';
const inProd = ['pending', 'rejected', 'expired', 'grown', 'approved'];
const ruledOut = ['frozen', 'locked', 'vetoed', 'unchecked'];
const components = [
  ...['kept', 'jobs', 'held', 'retired', 'fluxed', 'tenant'],
  ...inProd,
  ...ruledOut,
];
const environments = [
  {
    name: 'prod',
    namespaces: inProd,
    actions: {
      needApproval: ['decommission'],
      approvers: [APPROVER, OWNER],
      needReason: true,
    },
  },
  {
    name: 'frozen',
    namespaces: ['frozen'],
    actions: { freezes: [{ from: '2020-01-01', until: '2100-01-01' }] },
  },
  { name: 'locked', namespaces: ['locked'], actions: { allow: [] } },
].map(one => ({ ...one, clusters: ['lab'] }));
const tickets = {
  id: 'tickets',
  async check({ entityRef = '' }) {
    if (entityRef.endsWith('/unchecked')) throw new Error('It is down.');
    return { blockers: entityRef.endsWith('/vetoed') ? ['No ticket.'] : [] };
  },
};
const actions = [
  'plan',
  'decommission',
  'finalize',
  'purge-data',
  'execute',
  'wait',
];

const tenant = deployment('tenant', 'web');
tenant.metadata.annotations = { 'reconciliation-health/owners': OWNER };
const estate = [deployment('estate', 'web'), tenant];

let dir;
let lab;
let backend;
const openPullRequest = jest.fn();

function documentedTemplate() {
  const page = readFileSync(join(__dirname, '../../../docs/scaffolder.md'));
  return load(/```yaml\n(apiVersion: scaffolder[^`]+)/.exec(page)[1]);
}

/** Passes its one parameter to the action. */
function template(name, action, annotations = {}) {
  return {
    apiVersion: 'scaffolder.backstage.io/v1beta3',
    kind: 'Template',
    metadata: { name, annotations },
    spec: {
      type: 'operation',
      parameters: [{ properties: { input: { type: 'object' } } }],
      steps: [
        {
          id: 'step',
          action: `reconciliation-health:${action}`,
          input: Object.fromEntries(
            [
              ...['action', 'entityRef', 'cluster', 'target', 'confirmation'],
              ...['unregister', 'until', 'stableFor', 'timeout'],
              ...['reason', 'ifApprovalNeeded', 'approvalTimeout'],
            ].map(key => [key, `\${{ parameters.input.${key} }}`]),
          ),
        },
      ],
    },
  };
}

function writeCatalog() {
  const listed = join(dir, 'listed/templates.yaml');
  const claim = `file:${listed}`;
  const files = {
    [listed]: [
      ...actions.map(action => template(action, action)),
      documentedTemplate(),
      {
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Location',
        metadata: { name: 'link' },
        spec: { targets: [`${dir}/listed/../linked.yaml`] },
      },
    ],
    [join(dir, 'linked.yaml')]: [template('linked', 'decommission')],
    [join(dir, 'listed-not.yaml')]: [
      template('unlisted', 'decommission'),
      template('claiming', 'decommission', {
        'backstage.io/source-location': claim,
        'backstage.io/managed-by-location': claim,
        'backstage.io/managed-by-origin-location': claim,
      }),
      ...components.map(name => ({
        apiVersion: 'backstage.io/v1alpha1',
        kind: 'Component',
        metadata: { name, annotations: { [ID]: name } },
        spec: { type: 'service', lifecycle: 'production', owner: OWNER },
      })),
    ],
  };
  mkdirSync(join(dir, 'listed'));
  for (const [path, entities] of Object.entries(files))
    writeFileSync(path, entities.map(one => dump(one)).join('---\n'));
  return [listed, join(dir, 'listed-not.yaml')];
}

const run = (name, input, as?) => backend.run(name, { input }, as);
const typed = name => ({ entityRef: name, confirmation: name });
const web = namespace => ({ ...kinds.deployment, namespace, name: 'web' });
const entityPath = name =>
  `reconciliation-health/entities/component/default/${name}`;
const operationsOf = async name =>
  (await backend.api(`${entityPath(name)}/operations`)).items;
const failsWith = text => ({
  status: 'failed',
  log: expect.stringContaining(text),
});
const completes = { status: 'completed', log: expect.any(String) };

async function expectUntouched() {
  expect(await operationsOf('kept')).toEqual([]);
  const { metadata } = await lab.get(web('kept'));
  expect(metadata.deletionTimestamp).toBeUndefined();
  expect(JSON.stringify(metadata.annotations)).not.toContain('reconciliation-');
}

beforeAll(async () => {
  dir = mkdtempSync(join(tmpdir(), 'templates-'));
  lab = await startLab();
  const annotations = { 'reconciliation-health/owners': OWNER };
  for (const name of components) {
    await lab.apply({ ...kinds.namespace, metadata: { name, annotations } });
    if (!['fluxed', 'tenant'].includes(name))
      await lab.apply(deployment(name, 'web'));
  }
  // The Deployment of `fluxed` comes from a parent that another component has too.
  await lab.apply({
    ...kinds.namespace,
    metadata: { name: 'fleet', annotations },
  });
  const shared = deployment('fluxed', 'web');
  lab.git.write('fleet', [
    deployment('fleet', 'web'),
    { ...shared, metadata: { ...shared.metadata, annotations } },
  ]);
  await lab.apply(fluxRoot('fleet'));
  // That of `tenant` comes from another team's parent.
  await lab.apply({
    ...kinds.namespace,
    metadata: {
      name: 'estate',
      annotations: { 'reconciliation-health/owners': 'team-b' },
    },
  });
  lab.git.write('estate', estate);
  await lab.apply(fluxRoot('estate', { wait: true }));
  await lab.apply({
    ...kinds.claim,
    metadata: {
      namespace: 'retired',
      name: 'data',
      labels: { [ID]: 'retired' },
    },
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    },
  });
  await lab.apply(
    job('retired', 'writer', {
      container: { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
      pod: {
        volumes: [
          { name: 'data', persistentVolumeClaim: { claimName: 'data' } },
        ],
      },
    }),
  );
  const cluster = { name: 'lab', url: lab.url, caData: lab.caData };
  backend = await startScaffolder(
    healthPlugin,
    {
      catalog: {
        rules: [{ allow: ['Component', 'Template', 'Location'] }],
        locations: writeCatalog().map(target => ({ type: 'file', target })),
      },
      reconciliationHealth: {
        admins: [ADMIN],
        schedule: { frequency: { seconds: 1 }, timeout: { minutes: 1 } },
        clusters: [{ ...cluster, token: lab.token('reader') }],
        environments,
        actions: {
          approvalExpiry: { seconds: 60 },
          clusters: [{ ...cluster, token: lab.token('actor') }],
        },
        scaffolder: { allowedTemplates: [`file:${dir}/listed/`] },
      },
    },
    [
      {
        id: 'publish:github:pull-request',
        handler: ({ input }) => openPullRequest(input),
      },
    ],
    tickets,
  );
  await waitFor(
    'the catalog and the first scan',
    async () => {
      await backend.api('catalog/entities/by-name/template/default/linked');
      const all = await Promise.all(
        components.map(name => backend.api(`${entityPath(name)}/health`)),
      );
      return all.every(({ health }) => health === 'healthy');
    },
    120_000,
  );
});

afterAll(async () => {
  await backend?.stop();
  await lab?.stop();
  rmSync(dir, { recursive: true });
});

describe('writes nothing', () => {
  afterEach(expectUntouched);

  it.each(['unlisted', 'claiming', 'linked'])(
    'from the %s template',
    async name => {
      expect(await run(name, typed('kept'))).toEqual(
        failsWith('is not listed in reconciliationHealth.scaffolder'),
      );
    },
  );

  it('for a task that no user started', async () => {
    expect(
      await run(
        'decommission',
        typed('kept'),
        mockCredentials.service.header(),
      ),
    ).toEqual(failsWith('no user started this one'));
  });

  it('for a user whom the cluster does not name', async () => {
    const stranger = mockCredentials.user.header('user:default/stranger');
    expect(await run('decommission', typed('kept'), stranger)).toEqual(
      failsWith('reconciliation-health/owners'),
    );
  });

  it('with a wrong confirmation', async () => {
    expect(
      await run('decommission', { entityRef: 'kept', confirmation: 'yes' }),
    ).toEqual(failsWith('The confirmation is wrong'));
  });

  it('for an early finalize', async () => {
    expect(await run('finalize', typed('kept'))).toEqual(
      failsWith('Blocked (not-deleted)'),
    );
  });

  it('in a dry run, which shows the plan', async () => {
    const { log } = await backend.api('scaffolder/v2/dry-run', {
      template: template('draft', 'decommission'),
      values: { input: typed('kept') },
      directoryContents: [],
    });
    expect(JSON.stringify(log)).toMatch(/Removes: .*Deployment\/kept\/web/);
  });

  it('to plan', async () => {
    const { status, log } = await run('plan', {
      action: 'decommission',
      entityRef: 'kept',
    });
    expect(log).toMatch(/Removes: .*Deployment\/kept\/web/);
    expect(status).toBe('completed');
  });
});

it('fails a wait with the finding of a failed Job, purges the Job, and then sees it stable', async () => {
  const annotations = podScript({ 'exit-code': 3 });
  await lab.apply(job('jobs', 'migrate', { annotations }));
  const migrate = { ...kinds.job, namespace: 'jobs', name: 'migrate' };
  await waitForCondition(lab, migrate, 'Failed');
  const healthy = { entityRef: 'jobs', until: 'healthy' };
  const stable = { ...healthy, stableFor: { seconds: 2 } };
  expect(await run('wait', stable)).toEqual(failsWith('job.failed'));

  expect(
    await run('execute', {
      action: 'purge-job',
      entityRef: 'jobs',
      target: { kind: 'Job', namespace: 'jobs', name: 'migrate' },
      confirmation: 'migrate',
    }),
  ).toEqual(completes);
  expect(await lab.list({ ...kinds.job, namespace: 'jobs' })).toEqual([]);
  expect(await run('wait', stable)).toEqual(completes);
});

it('cancels the operation with the task', async () => {
  const held = { ...kinds.job, namespace: 'held', name: 'held' };
  await lab.apply(job('held', 'held'));
  await waitForCondition(lab, held, 'Complete');
  await lab.patch(held, { metadata: { finalizers: ['example.com/hold'] } });
  const task = await backend.start('execute', {
    input: {
      ...typed('held'),
      action: 'purge-job',
      target: { kind: 'Job', namespace: 'held', name: 'held' },
    },
  });
  await task.logs('Step 2 of 3, running');
  await task.cancel();

  const operations = await waitFor('the operation to end', async () => {
    const all = await operationsOf('held');
    return all[0].state !== 'running' && all;
  });
  expect(operations).toMatchObject([
    { state: 'cancelled', startedBy: OWNER, cancelledBy: OWNER },
  ]);
});

it('restarts a workload without a typed name, and asks for one where something goes', async () => {
  const target = { kind: 'Deployment', namespace: 'held', name: 'web' };
  expect(
    await run('execute', { action: 'restart', entityRef: 'held', target }),
  ).toEqual(completes);
  expect(
    (await lab.get(web('held'))).spec.template.metadata.annotations,
  ).toHaveProperty(['kubectl.kubernetes.io/restartedAt']);

  const [{ metadata }] = (
    await lab.list({ ...kinds.pod, namespace: 'held' })
  ).filter(pod => !pod.metadata.deletionTimestamp);
  const evict = {
    action: 'delete-pod',
    entityRef: 'held',
    target: { ...target, kind: 'Pod', name: metadata.name },
  };
  expect(await run('execute', evict)).toEqual(failsWith('confirmation'));
  expect(
    await run('execute', { ...evict, confirmation: metadata.name }),
  ).toEqual(completes);
});

it('unlocks a Helm release whose install was killed', async () => {
  const release = new PlainRelease(lab, 'held', 'api');
  const api = deployment('held', 'api', {
    annotations: podScript({ ready: false }),
  });
  api.metadata.annotations = { 'reconciliation-health/helm-timeout': '1ms' };
  const target = { kind: 'Deployment', namespace: 'held', name: 'api' };
  await release.kill({ verb: 'install', objects: [api] }, () =>
    lab.get({ ...kinds.deployment, ...target }),
  );

  expect(
    await run('execute', {
      action: 'unlock-release',
      entityRef: 'held',
      target,
      confirmation: 'api',
    }),
  ).toEqual(completes);
  expect(await release.history()).toMatchObject([{ status: 'failed' }]);
});

it('decommissions, finalizes and unregisters a component, then purges its data', async () => {
  const claim = { ...kinds.claim, namespace: 'retired', name: 'data' };
  const name = (await lab.get(claim)).spec.volumeName;
  const names = async kind =>
    (await lab.list(kind)).map(({ metadata }) => metadata.name);

  expect(await run('decommission', typed('retired'))).toEqual(completes);
  expect(await lab.list({ ...kinds.pod, namespace: 'retired' })).toEqual([]);
  expect(await run('wait', { entityRef: 'retired', until: 'deleted' })).toEqual(
    completes,
  );

  expect(
    await run('finalize', { ...typed('retired'), unregister: true }),
  ).toEqual({
    status: 'completed',
    log: expect.stringMatching(
      /^(?![^]*removed from the catalog)[^]*will be back in the catalog shortly/,
    ),
  });
  expect(await names(kinds.namespace)).not.toContain('retired');
  expect(await names(kinds.volume)).toContain(name);

  expect(
    await run('purge-data', {
      cluster: 'lab',
      target: { kind: 'PersistentVolume', name },
      confirmation: name,
    }),
  ).toEqual(completes);
  expect(await names(kinds.volume)).not.toContain(name);
});

it('runs the documented template, which opens a pull request and waits for its merge', async () => {
  const task = await backend.start('decommission-through-git', {
    entity: 'component:default/fluxed',
    confirmation: 'fluxed',
  });
  await task.logs('The decommission in cluster lab is still running');
  expect(openPullRequest).toHaveBeenCalledWith(
    expect.objectContaining({
      description: expect.stringContaining('from `./fleet`'),
      filesToDelete: ['apps/fluxed.yaml'],
    }),
  );
  expect(await lab.get(web('fluxed'))).toBeDefined();

  lab.git.write('fleet', [deployment('fleet', 'web')]);
  expect(await task.end()).toEqual(completes);
  expect(await lab.get(web('fluxed'))).toBeUndefined();
  expect(await lab.get(web('fleet'))).toBeDefined();
});

it("says that another team's object holds a wait, and nothing of its findings", async () => {
  const traces = /salaries|payroll is empty/;
  const annotations = podScript({
    'exit-code': 3,
    'termination-message': 'payroll is empty',
  });
  lab.git.write('estate', [
    ...estate,
    job('estate', 'salaries', { annotations }),
  ]);
  await waitFor(
    "the other team's Job to fail their parent",
    async () => {
      const { status } = await lab.get({
        ...kinds.kustomization,
        namespace: 'estate',
        name: 'estate',
      });
      return status.conditions.some(
        one => one.status === 'False' && traces.test(one.message),
      );
    },
    60_000,
  );

  const task = await backend.start('decommission', { input: typed('tenant') });
  await task.logs('Started operation');
  const [{ id }] = await operationsOf('tenant');
  const read = user =>
    backend.api(
      `reconciliation-health/operations/${id}`,
      undefined,
      mockCredentials.user.header(user),
    );
  await waitFor(
    'an admin to see the finding',
    async () =>
      JSON.stringify((await read(ADMIN)).findings).includes('payroll is empty'),
    60_000,
  );

  const operation = await read(OWNER);
  expect(JSON.stringify(operation)).not.toMatch(traces);
  expect(operation.findings).toMatchObject([
    { code: 'operation.cause-withheld' },
  ]);
  expect(await task.logs('an object that is not yours')).not.toMatch(traces);
  await task.cancel();
});

describe('under a change policy', () => {
  const reason = 'Replaced by v2';
  const decide = (verb, { id }, user = APPROVER) =>
    backend.api(
      `reconciliation-health/operations/${id}/${verb}`,
      {},
      mockCredentials.user.header(user),
    );

  async function ask(name, input = {}) {
    const task = await backend.start('decommission', {
      input: { ...typed(name), reason, ...input },
    });
    await task.logs('It awaits approval');
    const [request] = await operationsOf(name);
    return { task, request };
  }

  /** Every operation leaves an Event before its first step. */
  async function expectNothingWritten(namespace) {
    const events = await lab.list({ ...kinds.event, namespace });
    expect(
      events.filter(({ metadata }) =>
        metadata.name.startsWith('reconciliation-'),
      ),
    ).toEqual([]);
    expect((await lab.get(web(namespace))).metadata).toMatchObject({
      generation: 1,
    });
  }

  it.concurrent(
    'fails when nobody decides before the request expires',
    async () => {
      const { task } = await ask('expired');

      expect(await task.end()).toEqual(failsWith('was not approved in time'));
      await expectNothingWritten('expired');
    },
  );

  it.concurrent(
    'ends with a link, fails with one, or withdraws the request, while it is pending',
    async () => {
      expect(await run('decommission', typed('pending'))).toEqual(
        failsWith('asks for a reason'),
      );
      const input = { ...typed('pending'), reason };

      expect(
        await run('decommission', { ...input, ifApprovalNeeded: 'end' }),
      ).toEqual(completes);
      expect(
        await run('decommission', {
          ...input,
          approvalTimeout: { seconds: 1 },
        }),
      ).toEqual(failsWith('[The request](/retained-data?operation='));
      const { task, request } = await ask('pending');
      await expect(decide('approve', request, OWNER)).rejects.toThrow(
        'their own request',
      );
      await expect(decide('approve', request, ADMIN)).rejects.toThrow(
        'not one of its approvers',
      );
      await task.cancel();

      await waitFor(
        'the request to be withdrawn',
        async () => (await operationsOf('pending'))[0].state === 'cancelled',
        60_000,
      );
      await expectNothingWritten('pending');
    },
  );

  it.concurrent('fails when it is rejected', async () => {
    const { task, request } = await ask('rejected');

    await decide('reject', request);

    expect(await task.end()).toEqual(
      failsWith('The decommission was rejected'),
    );
    await expectNothingWritten('rejected');
  });

  it.concurrent('fails when the plan has grown', async () => {
    const { task, request } = await ask('grown');
    await lab.apply({
      ...kinds.configMap,
      metadata: { namespace: 'grown', name: 'new', labels: { [ID]: 'grown' } },
    });

    await expect(decide('approve', request)).rejects.toThrow('has grown');

    expect(await task.end()).toEqual(failsWith('ConfigMap `new`'));
    await expectNothingWritten('grown');
  });

  it.concurrent('goes on when it is approved', async () => {
    const { task, request } = await ask('approved');

    await decide('approve', request);

    expect(await task.end()).toEqual({
      status: 'completed',
      log: expect.stringContaining(`approved by ${APPROVER}`),
    });
    expect(await lab.get(web('approved'))).toBeUndefined();
    expect(await operationsOf('approved')).toMatchObject([{ reason }]);
  });

  it.concurrent.each([
    ['frozen', 'is frozen until'],
    ['locked', 'does not allow `decommission`'],
    ['vetoed', 'No ticket.'],
    ['unchecked', 'The check `tickets` failed'],
  ])('starts nothing for a component that is %s', async (name, text) => {
    expect(await run('decommission', typed(name))).toEqual(failsWith(text));

    expect(await operationsOf(name)).toEqual([]);
    await expectNothingWritten(name);
  });
});
