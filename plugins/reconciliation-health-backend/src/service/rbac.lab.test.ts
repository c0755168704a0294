import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockCredentials } from '@backstage/backend-test-utils';
import {
  connectDirectly,
  findMissingAccess,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import {
  accessIn,
  describeAccess,
  needsOfAction,
  plannableActions,
  readerNeeds,
} from 'reconciliation-health-engine';
import { deployment, startLab, waitFor } from 'reconciliation-health-lab';
import { load } from 'js-yaml';
import { chart, helm, repository, tokenOf } from '../__testUtils__/accessChart';
import { databases } from '../__testUtils__/databases';
import { component, ID, NAMESPACE } from '../__testUtils__/fixtures';
import {
  finishedJob,
  heldClaim,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import { startActing } from '../__testUtils__/startActing';
import { startRecorder } from '../__testUtils__/startRecorder';

jest.setTimeout(180_000);

const textOf = name =>
  readFileSync(join(repository, `rbac/${name}.yaml`), 'utf8');
const shipped = name => load(textOf(name));
const RBAC = 'rbac.authorization.k8s.io/v1';
const actorNeeds = plannableActions.flatMap(needsOfAction);

const builtIn = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'ClusterRole',
  name: 'reconciliation-health-read-built-in',
};

let lab;
beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'argo', 'platform'] });
}, 300_000);
afterAll(() => lab?.stop());

async function statusOf(role, path) {
  const connection = await connectDirectly({
    kubeconfig: lab.kubeconfig(role),
  });
  const { status } = await connection.request({ path });
  connection.close();
  return status;
}

async function lacking(token, wanted, through = connection => connection) {
  const connection = await connectDirectly({
    url: lab.url,
    caData: lab.caData,
    token,
  });
  return findMissingAccess(through(connection), wanted).finally(() =>
    connection.close(),
  );
}

/** The API server learns of a change to RBAC a moment after it is written. */
const untilLacking = (token, wanted, expected) =>
  waitFor('the rights to change', async () => {
    expect((await lacking(token, wanted)).map(describeAccess)).toEqual(
      expected.map(describeAccess),
    );
    return true;
  });

const may = (verb, group, resource, namespace?) => ({
  verb,
  group,
  resource,
  namespace,
});

it('lets the reader read every kind that is scanned, and no Secret', async () => {
  const connection = await connectDirectly({
    kubeconfig: lab.kubeconfig('reader'),
  });
  const { coverage } = await readSnapshot(connection).finally(() =>
    connection.close(),
  );
  expect(coverage.filter(kind => kind.namespaces !== 'all')).toMatchObject([
    { kind: 'HelmRecord', namespaces: [] },
  ]);
  expect(await statusOf('reader', '/api/v1/namespaces/default/secrets')).toBe(
    403,
  );
});

it('reads the cluster for a page only when logs or Events are asked for, and names the right that it lacks', async () => {
  await lab.apply(ownedNamespace('viewed'));
  await finishedJob(lab, 'viewed', 'import', {
    script: { 'exit-code': 1, log: 'no input' },
  });
  // The scanner tries a forbidden list again and again, which would pass for a page's read.
  const role = await lab.get(builtIn);
  await lab.patch(builtIn, {
    rules: [...role.rules, ...shipped('read-helm').rules],
  });
  await waitFor(
    'the right to read Helm’s records',
    async () => (await statusOf('reader', '/api/v1/secrets')) === 200,
  );
  const recorder = await startRecorder(lab);
  const backend = await startActing({
    lab,
    recorder,
    db: await databases.init('SQLITE_3'),
    entities: [component('viewed', { [ID]: 'viewed' })],
    clusters: [
      {
        name: 'lab',
        url: recorder.url,
        skipTLSVerify: true,
        token: lab.token('reader'),
      },
    ],
  });
  const view = async part => {
    const response = await backend.get(
      `/entities/component/default/viewed/${part}`,
      mockCredentials.user.header('user:default/owner'),
    );
    expect([part, response.status]).toEqual([part, 200]);
    return response.json();
  };
  try {
    await backend.healthOnce('viewed', ({ findings }) => findings.length > 0);
    const reads = [];
    recorder.intercept = ({ path }) => {
      // The scanner keeps these up whether or not anyone looks.
      if (!/watch=|^\/apis?$/.test(path)) reads.push(path.split('?')[0]);
    };

    const { clusters } = await view('objects');
    for (const part of [
      'health',
      'autoscalers',
      'actions',
      'operations',
      'history',
      'changes',
    ])
      await view(part);
    expect(reads).toEqual([]);

    const { ref } = clusters[0].objects.find(one => one.ref.kind === 'Pod');
    await view(`events?cluster=lab&uid=${ref.uid}`);
    await view(`logs?cluster=lab&uid=${ref.uid}`);
    expect(reads).toEqual(
      expect.arrayContaining([
        '/api/v1/namespaces/viewed/events',
        `/api/v1/namespaces/viewed/pods/${ref.name}/log`,
      ]),
    );

    await lab.patch(builtIn, {
      rules: role.rules.filter(
        ({ resources }) => !resources?.includes('pods/log'),
      ),
    });
    const error = await waitFor(
      'the right to be gone',
      async () =>
        (
          await view(`logs?cluster=lab&uid=${ref.uid}`)
        ).items[0].error,
    );
    expect(error).toContain('can grant it `get` on `pods/log`');
  } finally {
    await lab.patch(builtIn, { rules: role.rules });
    await backend.stop();
    await recorder.stop();
  }
});

describe('the chart', () => {
  const upgrade = (...values) =>
    helm(
      lab,
      'upgrade',
      '--install',
      'access',
      chart,
      '--namespace=access',
      '--create-namespace',
      ...values.map(one => `--set=${one}`),
    );
  const secrets = may('list', '', 'secrets', 'granted');

  beforeAll(() => lab.apply(ownedNamespace('granted')));

  it('passes the linter with every grant', async () => {
    const all = [
      ...new Set(
        [...actorNeeds, ...Object.values(readerNeeds).flat()].map(
          ({ value }) => `--set=${value}=true`,
        ),
      ),
    ];
    expect(await helm(lab, 'lint', '--strict', chart, ...all)).toContain(
      '0 chart(s) failed',
    );
  });

  it.each([
    ['actor.actions.restrat=true', 'restrat'],
    ['actor.namespace={shop}', 'namespace'],
    ['actor.namespaces=null', 'namespaces'],
    ['actor.actions.restart=shop', 'restart'],
    ['actor.actions.restart={Shop}', 'restart'],
    ['actor.extraKinds[0].group=*,actor.extraKinds[0].resources={a}', 'group'],
    [
      'actor.extraKinds[0].group=,actor.extraKinds[0].resources={*}',
      'resources',
    ],
    [
      'reader.extraSubjects[0].kind=ServiceAccount,reader.extraSubjects[0].name=a',
      'namespace',
    ],
  ])('refuses %s', async (value, named) => {
    await expect(
      helm(lab, 'template', chart, `--set=${value}`),
    ).rejects.toMatchObject({
      stderr: expect.stringMatching(new RegExp(`- at .*${named}`)),
    });
  });

  it('makes only a reader by default, and adds each of its options', async () => {
    const { scan, logs, helmRecords } = readerNeeds;
    const options = [...logs, ...helmRecords];
    await upgrade();
    expect(
      await lab.get({
        apiVersion: 'v1',
        kind: 'ServiceAccount',
        namespace: 'access',
        name: 'actor',
      }),
    ).toBeUndefined();
    const token = await tokenOf(lab, 'access', 'reader');
    await untilLacking(
      token,
      [may('list', 'lab.reconciliation-health.dev', 'databoxes')],
      [],
    );
    // That came through the label, and so do the roles of rbac/, which would hide a gap.
    const aggregated = { apiVersion: RBAC, name: 'access-reader-aggregated' };
    await lab.delete({ ...aggregated, kind: 'ClusterRoleBinding' });
    await untilLacking(token, [...scan, ...options], options);

    await upgrade(
      'reader.namespaces={granted}',
      'reader.logs=true',
      'reader.helmRecords=true',
      'reader.extraKinds[0].group=coordination.k8s.io,reader.extraKinds[0].resources={leases}',
      'reader.extraSubjects[0].kind=ServiceAccount,reader.extraSubjects[0].name=default,reader.extraSubjects[0].namespace=granted',
    );
    await lab.delete({
      ...aggregated,
      kind: 'RoleBinding',
      namespace: 'granted',
    });
    const elsewhere = [
      may('list', '', 'pods', 'default'),
      may('list', '', 'secrets'),
    ];
    await untilLacking(
      await tokenOf(lab, 'granted', 'default'),
      [
        ...accessIn([...scan, ...options], ['granted']),
        may('watch', 'coordination.k8s.io', 'leases', 'granted'),
        ...elsewhere,
      ],
      elsewhere,
    );
  });

  it('grants every action in one namespace, as either kind of review confirms', async () => {
    await upgrade(
      'actor.namespaces={granted}',
      'actor.extraKinds[0].group=networking.k8s.io,actor.extraKinds[0].resources={ipaddresses},actor.extraKinds[0].clusterWide=true',
      ...new Set(actorNeeds.map(({ value }) => `${value}=true`)),
    );
    const token = await tokenOf(lab, 'access', 'actor');
    const beyond = [
      may('get', '', 'pods/exec', 'granted'),
      may('patch', 'rbac.authorization.k8s.io', 'rolebindings', 'granted'),
      may('list', '', 'secrets', 'default'),
      may('delete', '', 'namespaces'),
      may('delete', '', 'namespaces', 'granted'),
      may('patch', 'networking.k8s.io', 'ipaddresses'),
      may('delete', 'networking.k8s.io', 'ipaddresses'),
    ];
    const needs = [
      ...accessIn(actorNeeds, ['granted']).filter(
        ({ scope }) => scope !== 'unlimited',
      ),
      may('list', 'networking.k8s.io', 'ipaddresses'),
    ];
    await untilLacking(token, [...needs, ...beyond], beyond);

    // What a cluster answers whose rights come from a webhook.
    const reviews = [];
    const withoutRules = connection => ({
      request(request) {
        if (request.method === 'POST') reviews.push(request.path);
        if (!request.path.endsWith('/selfsubjectrulesreviews'))
          return connection.request(request);
        const body = [Buffer.from('{"status":{"incomplete":true}}')];
        return { status: 201, headers: {}, body };
      },
    });
    const logs = may('get', '', 'pods/log', 'granted');
    const named = ['a', 'b'].map(name => ({ ...logs, name }));
    const unserved = { ...may('list', 'none.test', 'things'), kind: 'Thing' };
    expect(
      await lacking(
        token,
        [secrets, ...named, unserved, ...beyond],
        withoutRules,
      ),
    ).toEqual(beyond);
    expect(reviews.filter(path => path.endsWith('accessreviews'))).toHaveLength(
      2 + beyond.length,
    );
  });

  it('lets a granted action pass, and blocks another with its verb at planning, confirmation and approval', async () => {
    const token = await tokenOf(lab, 'access', 'actor');
    const deleteJobs = may('delete', 'batch', 'jobs', 'granted');
    const grantPurge = async isGranted => {
      await upgrade(
        'actor.actions.restart={granted}',
        'actor.actions.purge-data={granted}',
        `actor.actions.purge-job=${isGranted}`,
      );
      await untilLacking(
        token,
        [deleteJobs, secrets],
        isGranted ? [] : [deleteJobs, secrets],
      );
    };
    const [[web], job] = await Promise.all([
      lab.apply(deployment('granted', 'web')),
      finishedJob(lab, 'granted', 'import'),
      grantPurge(false),
    ]);
    const recorder = await startRecorder(lab);
    const backend = await startActing({
      lab,
      recorder,
      db: await databases.init('SQLITE_3'),
      entities: [
        component('granted', { [ID]: 'granted', [NAMESPACE]: 'granted' }),
      ],
      actions: {
        clusters: [
          { name: 'lab', url: recorder.url, skipTLSVerify: true, token },
        ],
      },
      settings: {
        environments: [
          {
            name: 'prod',
            clusters: ['lab'],
            actions: {
              needApproval: ['purge-job'],
              approvers: ['group:default/sre'],
            },
          },
        ],
      },
    });
    try {
      const [owner, approver] = ['owner', 'sre'].map(backend.as);
      const planPurge = () => owner.plan('granted', 'purge-job', targetOf(job));
      const blocker = {
        code: 'missing-access',
        message: expect.stringMatching(
          /lacks `delete` on `jobs.batch`.* in namespace `granted`.*`actor.actions.purge-job`/,
        ),
      };
      const blocked = await planPurge();
      expect([blocked.blockers[0], blocked.steps]).toEqual([blocker, []]);

      await grantPurge(true);
      const request = await owner.confirm(await planPurge());
      const shown = await planPurge();
      expect(shown.warnings).toEqual([]);
      recorder.interceptReview = () => 503;
      expect(await planPurge()).toMatchObject({
        blockers: [],
        warnings: [{ code: 'access-not-checked' }],
      });
      recorder.interceptReview = undefined;

      await grantPurge(false);
      await expect(owner.confirm(shown)).rejects.toMatchObject({
        plan: { blockers: expect.arrayContaining([blocker]) },
      });
      await expect(approver.approve(request)).rejects.toMatchObject({
        statusCode: 409,
        cause: { message: blocker.message },
      });
      expect(recorder.writes).toEqual([]);

      const target = { kind: web.kind, namespace: 'granted', name: 'web' };
      expect(await owner.run('granted', 'restart', target)).toMatchObject({
        state: 'succeeded',
      });
      expect(recorder.changes()).toEqual(['PATCH deployments']);

      // No binding can exist in the namespace that this data came from.
      await lab.apply({
        apiVersion: 'v1',
        kind: 'PersistentVolume',
        metadata: {
          name: 'left',
          annotations: ownedNamespace('gone').metadata.annotations,
        },
        spec: {
          accessModes: ['ReadWriteOnce'],
          capacity: { storage: '1Gi' },
          claimRef: { namespace: 'gone', name: 'data', uid: 'earlier' },
          hostPath: { path: '/left' },
          persistentVolumeReclaimPolicy: 'Retain',
        },
      });
      const left = { kind: 'PersistentVolume', name: 'left' };
      await waitFor(
        'the volume to be released',
        async () =>
          (await lab.get({ apiVersion: 'v1', ...left })).status.phase ===
          'Released',
      );
      const { blockers } = await owner.ask({
        action: 'purge-data',
        target: left,
      });
      expect(
        blockers.filter(({ code }) =>
          /^(missing-access|incomplete-read)$/.test(code),
        ),
      ).toEqual([]);
    } finally {
      await backend.stop();
      await recorder.stop();
    }
  });
});

it('takes the files of rbac/ over those of 60cb42e, and narrows the actor until act-any-kind.yaml is added', async () => {
  // The lab's own actor has the chart's grants, which would hide a gap here.
  const labelSelector = 'app.kubernetes.io/instance=reconciliation-health';
  const granted = { apiVersion: RBAC, kind: 'ClusterRoleBinding' };
  for (const { metadata } of await lab.list({ ...granted, labelSelector }))
    await lab.delete({ ...granted, name: metadata.name });
  await lab.apply(
    readFileSync(join(__dirname, '__fixtures__/rbac-60cb42e.yaml'), 'utf8'),
  );
  const anyKind = may('delete', 'lab.reconciliation-health.dev', 'databoxes');
  await untilLacking(lab.token('actor'), [anyKind], []);

  for (const name of ['read', 'read-everywhere', 'act', 'act-everywhere'])
    await lab.apply(textOf(name));
  await untilLacking(lab.token('actor'), [...actorNeeds, anyKind], [anyKind]);
  await untilLacking(
    lab.token('reader'),
    [...readerNeeds.scan, ...readerNeeds.logs],
    [],
  );
  expect(await statusOf('actor', '/api/v1/nodes/none/proxy')).toBe(403);
  await lab.apply(textOf('act-any-kind'));
  await untilLacking(lab.token('actor'), [anyKind], []);
  await lab.delete({
    apiVersion: RBAC,
    kind: 'ClusterRole',
    name: 'reconciliation-health-act-any-kind',
  });
  await untilLacking(lab.token('actor'), [anyKind], [anyKind]);
});

it('scans and acts with the bindings of one namespace, and reaches no other', async () => {
  await lab.apply(ownedNamespace('shop'));
  for (const verb of ['read', 'act']) {
    const { apiVersion, kind, metadata } = shipped(`${verb}-everywhere`);
    await lab.delete({ apiVersion, kind, name: metadata.name });
    const binding = shipped(`${verb}-namespace`);
    await lab.apply({
      ...binding,
      metadata: { ...binding.metadata, namespace: 'shop' },
    });
  }
  const [job, claim] = await Promise.all([
    finishedJob(lab, 'shop', 'import', { script: { 'exit-code': 1 } }),
    heldClaim(lab, 'shop', 'data'),
  ]);
  for (const role of ['reader', 'actor'])
    expect(await statusOf(role, '/api/v1/namespaces/default/pods')).toBe(403);

  const recorder = await startRecorder(lab);
  const backend = await startActing({
    lab,
    recorder,
    db: await databases.init('SQLITE_3'),
    entities: [component('shop', { [ID]: 'shop', [NAMESPACE]: 'shop' })],
    scan: true,
  });
  try {
    await backend.healthOnce('shop', ({ findings }) =>
      findings.some(({ code }) => code === 'job.failed'),
    );
    const owner = backend.as('owner');
    for (const [action, ref] of [
      ['purge-job', job],
      ['release-claim', claim.ref],
    ]) {
      const plan = await owner.plan('shop', action, targetOf(ref));
      expect(plan.blockers).toEqual([]);
      expect(await owner.end(await owner.confirm(plan))).toMatchObject({
        state: 'succeeded',
      });
    }
    expect(
      (await lab.get(claim.volume)).spec.persistentVolumeReclaimPolicy,
    ).toBe('Retain');

    await finishedJob(lab, 'shop', 'fine');
    await backend.healthOnce('shop', ({ health }) => health === 'healthy');
  } finally {
    await backend.stop();
    await recorder.stop();
  }
});

it('moves from rbac/ to the chart with the same tokens', async () => {
  const name = 'reconciliation-health';
  await helm(
    lab,
    'upgrade',
    '--install',
    name,
    chart,
    `--namespace=${name}`,
    '--take-ownership',
    '--force-conflicts',
    '--set=actor.actions.restart=true',
  );
  for (const role of ['read', 'act']) {
    await lab.delete({
      apiVersion: RBAC,
      kind: 'RoleBinding',
      namespace: 'shop',
      name: `${name}-${role}`,
    });
    await lab.delete({
      apiVersion: RBAC,
      kind: 'ClusterRoleBinding',
      name: `${name}-${role}-cluster`,
    });
  }
  const deleteJobs = may('delete', 'batch', 'jobs', 'shop');
  await untilLacking(
    lab.token('actor'),
    [may('patch', 'apps', 'deployments'), deleteJobs],
    [deleteJobs],
  );
  expect(await lacking(lab.token('reader'), readerNeeds.scan)).toEqual([]);
});
