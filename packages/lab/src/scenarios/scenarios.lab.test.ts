import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  addTopologyLabels,
  kinds,
  type Lab,
  scenarioNames,
  startLab,
} from '..';
import { KubeClient } from '../kube/KubeClient';
import { waitForCondition } from './waitForCondition';

jest.setTimeout(240_000);

let lab: Lab;

beforeAll(async () => {
  lab = await startLab();
  await Promise.all(scenarioNames.map(name => lab.runScenario(name)));
});

afterAll(() => lab?.stop());

it('lets the reader see the log of the failed teardown, but no Secret', async () => {
  const reader = new KubeClient({
    url: lab.url,
    caData: lab.caData,
    token: lab.token('reader'),
  });
  const [pod] = await reader.list({
    ...kinds.pod,
    namespace: 'failed-teardown',
  });
  const log = await reader.text(
    `/api/v1/namespaces/failed-teardown/pods/${pod.metadata.name}/log`,
  );

  expect(log).toContain('3 sessions are still connected');
  await expect(reader.list(kinds.secret)).rejects.toThrow('forbidden');
  reader.disconnect();
});

it('finishes the cascade and destroys the data once the claim is freed', async () => {
  const namespace = 'zombie-app';
  const claim = await lab.get({ ...kinds.claim, namespace, name: 'models' });
  const file = join(
    lab.volumeDirectory(String(claim?.spec?.volumeName)),
    'model.txt',
  );
  expect(readFileSync(file, 'utf8')).toBe('weights after 40 epochs');
  expect(await lab.list({ ...kinds.deployment, namespace })).toHaveLength(1);

  await lab.delete({ ...kinds.job, namespace, name: 'train' });

  await lab.waitFor(
    'the Application to go',
    async () =>
      !(await lab.get({
        ...kinds.application,
        namespace: 'argocd',
        name: namespace,
      })),
  );
  await lab.waitFor('the data to go', () => !existsSync(file));
  expect(await lab.list({ ...kinds.deployment, namespace })).toEqual([]);
});

it('uninstalls the stuck release, and installs it again on labelled nodes', async () => {
  const namespace = 'stuck-release';
  const release = { ...kinds.helmRelease, namespace, name: 'storage-driver' };
  await lab.delete(release);
  await lab.waitFor('the release to go', async () => !(await lab.get(release)));
  expect(await lab.list({ ...kinds.daemonSet, namespace })).toEqual([]);

  await addTopologyLabels(lab);
  await lab.patch(
    { ...kinds.kustomization, namespace, name: namespace },
    { metadata: { annotations: { 'reconcile.fluxcd.io/requestedAt': 'now' } } },
  );

  await waitForCondition(lab, release, 'Ready');
  expect((await lab.get(release))?.status?.history).toMatchObject([
    { version: 1, status: 'deployed' },
  ]);
});

it('shows the log line and the failed patch test of unschedulable-jobs', async () => {
  const namespace = 'unschedulable-jobs';
  const [engine] = await lab.list({
    ...kinds.pod,
    namespace,
    labelSelector: 'app=engine',
  });
  const [kustomization] = await lab.list({ ...kinds.kustomization, namespace });

  expect(await lab.logs({ namespace, name: engine.metadata.name })).toContain(
    'create k8s job: unknown service',
  );
  expect(kustomization.status?.conditions).toContainEqual(
    expect.objectContaining({
      reason: 'BuildFailed',
      message: expect.stringContaining('env/0/name failed: test failed'),
    }),
  );
});

it('has the real autoscaler go both up and down', async () => {
  const events = await lab.list({
    ...kinds.event,
    namespace: 'unstable-autoscaler',
    fieldSelector: 'reason=SuccessfulRescale',
  });

  expect(events.map(({ message }) => message)).toEqual(
    expect.arrayContaining([
      expect.stringContaining('above target'),
      expect.stringContaining('below target'),
    ]),
  );
});

it('gives the namespace of neighbour-app to team-b alone', async () => {
  const namespace = await lab.get({
    ...kinds.namespace,
    name: 'neighbour-app',
  });

  expect(
    namespace?.metadata.annotations?.['reconciliation-health/owners'],
  ).toBe('group:default/team-b');
});

it.each(['shop-app', 'old-app'])(
  'gives %s a file on its claim and one in its DataBox',
  async namespace => {
    const claim = await lab.get({ ...kinds.claim, namespace, name: 'models' });
    const box = await lab.get({ ...kinds.dataBox, namespace, name: 'uploads' });

    expect(
      readdirSync(lab.volumeDirectory(String(claim?.spec?.volumeName))),
    ).toEqual(['model.txt']);
    expect(readdirSync(lab.storeDirectory(String(box?.status?.store)))).toEqual(
      ['receipt.txt'],
    );
  },
);

it('serves metrics as soon as the API server is back from a restart', async () => {
  await lab.restartApiServer();

  expect(
    await lab.list({ ...kinds.podMetrics, namespace: 'neighbour-app' }),
  ).toHaveLength(1);
});
