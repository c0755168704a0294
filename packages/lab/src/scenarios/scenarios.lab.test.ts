import { existsSync, readFileSync } from 'node:fs';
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
    async () => (await lab.list(kinds.application)).length === 0,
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
