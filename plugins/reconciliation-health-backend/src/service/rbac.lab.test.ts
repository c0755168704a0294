import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  connectDirectly,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import { startLab } from 'reconciliation-health-lab';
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
