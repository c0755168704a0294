import https from 'node:https';
import {
  deployment,
  kinds,
  PlainRelease,
  podScript,
  startLab,
} from 'reconciliation-health-lab';
import { run } from '../__testUtils__/run';

jest.setTimeout(60_000);
const teardown = 'Job/failed-teardown/delete-package';
let lab;

beforeAll(async () => {
  lab = await startLab();
  await Promise.all(
    ['failed-teardown', 'stuck-release', 'zombie-app'].map(name =>
      lab.runScenario(name),
    ),
  );
}, 300_000);
afterAll(() => lab?.stop());
afterEach(() => jest.restoreAllMocks());

async function plan(role, action, target) {
  const { stdout, ...rest } = await run([
    'plan',
    action,
    '--target',
    target,
    '--kubeconfig',
    lab.kubeconfig(role),
    '-o',
    'json',
  ]);
  return { ...rest, ...(stdout && JSON.parse(stdout)) };
}

describe('plan --kubeconfig', () => {
  it.each([
    ['purge-job', teardown, 'Pod'],
    ['rerun-job', teardown, 'Pod'],
    ['release-claim', 'PersistentVolumeClaim/zombie-app/models', 'Pod'],
    [
      'uninstall-release',
      'HelmRelease/stuck-release/storage-driver',
      'DaemonSet',
    ],
  ])(
    'previews %s and writes nothing, even as the administrator',
    async (action, target, kind) => {
      const requests = jest.spyOn(https, 'request');
      const { exitCode, blockers, removes } = await plan(
        'admin',
        action,
        target,
      );
      const methods = requests.mock.calls.map(([, options]) => options.method);
      expect({ exitCode, blockers }).toEqual({ exitCode: 0, blockers: [] });
      expect(new Set(methods)).toEqual(new Set(['GET']));

      const { namespace, name, uid } = removes.find(ref => ref.kind === kind);
      const type = kind === 'Pod' ? kinds.pod : kinds.daemonSet;
      const { metadata } = await lab.get({ ...type, namespace, name });
      expect(metadata.uid).toBe(uid);
      expect(metadata.deletionTimestamp).toBeUndefined();
    },
  );

  it('is blocked where the credential cannot see everything', async () => {
    expect(await plan('reader', 'purge-job', teardown)).toMatchObject({
      exitCode: 1,
      blockers: [{ code: 'incomplete-read' }],
      steps: [],
    });
  });

  it('takes a target that does not exist for bad input', async () => {
    expect(
      await plan('actor', 'purge-job', 'Job/failed-teardown/other'),
    ).toEqual({
      exitCode: 2,
      stderr: expect.stringContaining('is not in the cluster'),
    });
  });
});

it('tells a Helm upgrade that may be running from one that was killed', async () => {
  const namespace = 'default';
  const release = new PlainRelease(lab, namespace, 'shop');
  const chart = ready => [
    deployment(namespace, 'web', { annotations: podScript({ ready }) }),
  ];
  await release.run({ verb: 'install', objects: chart(true) });
  await release.kill({ verb: 'upgrade', objects: chart(false) }, () =>
    lab.get(release.recordRef(2)),
  );
  const ask = async (role, minutes, ...args) => {
    const now = new Date(Date.now() + minutes * 60_000).toISOString();
    const { stdout } = await run([
      ...args,
      '--kubeconfig',
      lab.kubeconfig(role),
      '--now',
      now,
      '-o',
      'json',
    ]);
    return JSON.parse(stdout);
  };
  const diagnose = ['diagnose', '-n', namespace];
  const unlock = [
    'plan',
    'unlock-release',
    '--target',
    'deployment/default/web',
  ];
  const locked = expect.objectContaining({
    code: 'helm-release.plain-pending',
  });

  expect((await ask('admin', 0, ...diagnose)).findings).not.toContainEqual(
    locked,
  );
  expect((await ask('actor', 0, ...unlock)).blockers).toMatchObject([
    { code: 'action-running' },
  ]);
  expect((await ask('admin', 31, ...diagnose)).findings).toContainEqual(locked);
  expect(await ask('actor', 31, ...unlock)).toMatchObject({
    blockers: [],
    writes: [{ name: release.recordRef(2).name }],
  });
  expect((await ask('reader', 31, ...diagnose)).notChecked).toMatchObject([
    { kind: 'HelmRecord' },
  ]);
});
