import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { mockCredentials } from '@backstage/backend-test-utils';
import {
  connectDirectly,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import { startLab, waitFor } from 'reconciliation-health-lab';
import { load } from 'js-yaml';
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

const shipped = name =>
  load(readFileSync(join(__dirname, `../../../../rbac/${name}.yaml`), 'utf8'));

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
