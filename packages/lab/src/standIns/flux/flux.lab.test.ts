import {
  deployerIn,
  deployment,
  fluxRoot,
  helmRelease,
  job,
  kinds,
  type Lab,
  podScript,
  startLab,
} from '../..';
import { including, labProbes } from '../../__testUtils__/labProbes';
import { KubeClient } from '../../kube/KubeClient';

jest.setTimeout(240_000);

let lab: Lab;
let spoke: Lab;

beforeAll(async () => {
  lab = await startLab({ without: ['argo', 'platform', 'metrics'] });
  spoke = await lab.addCluster('spoke');
});

afterAll(() => lab?.stop());

const ready = { type: 'Ready', status: 'True' };

/** Deletes the binding of `deployerIn`, and resolves once the API server has noticed. */
async function revokeRights(namespace: string) {
  const { metadata, ...kind } = deployerIn(namespace)[1];
  await lab.delete({ ...kind, ...metadata });
  await lab.waitFor('the rights to end', async () => {
    const review = await new KubeClient({
      ...lab,
      token: lab.token('admin'),
    }).json<{ status: { allowed: boolean } }>(
      '/apis/authorization.k8s.io/v1/subjectaccessreviews',
      {
        method: 'POST',
        body: {
          spec: {
            user: `system:serviceaccount:${namespace}:deployer`,
            resourceAttributes: {
              namespace,
              verb: 'list',
              resource: 'secrets',
            },
          },
        },
      },
    );
    return !review.status.allowed;
  });
}

const forbidden = expect.stringMatching(/forbidden: User "[\w:-]+:deployer"/);

/** Gives the spec that deploys to the spoke, and a probe of the namespace there. */
async function onSpoke(namespace: string) {
  const there = await labProbes(spoke, namespace);
  await lab.apply(spoke.kubeconfigSecret({ namespace, name: 'spoke' }));
  return { there, spec: { kubeConfig: { secretRef: { name: 'spoke' } } } };
}

describe('a HelmRelease', () => {
  async function releaseIn(namespace: string) {
    const probes = await labProbes(lab, namespace);
    const release = probes.ref('helmRelease', 'app');
    await lab.apply(
      fluxRoot(namespace).filter(({ kind }) => kind === 'HelmRepository'),
    );
    const good = probes.configMap('settings', {}, { version: 'good' });
    return {
      ...probes,
      release,
      good,
      // The API server refuses this name, so the release fails without waiting for a timeout.
      broken: [
        probes.configMap('settings', {}, { version: 'bad' }),
        probes.configMap('Not_Valid'),
      ],
      deploy: (objects: object[], spec = {}, name = 'app') =>
        lab.apply(
          helmRelease({ namespace, name }, 'objects', {
            values: { objects },
            ...spec,
          }),
        ),
      stalls: () =>
        probes.hasCondition(release, {
          type: 'Stalled',
          reason: 'RetriesExceeded',
        }),
      revisions: async () =>
        (
          await lab.list({
            ...kinds.secret,
            namespace,
            labelSelector: 'owner=helm',
          })
        ).length,
      /** Resolves once the pass that took the tokens has ended. */
      async request(tokens: Record<string, string>) {
        const annotations = Object.fromEntries(
          Object.entries(tokens).map(([name, token]) => [
            `reconcile.fluxcd.io/${name}`,
            token,
          ]),
        );
        await lab.patch(release, { metadata: { annotations } });
        const conditions = expect.not.arrayContaining([
          expect.objectContaining({ type: 'Reconciling' }),
        ]);
        return (
          await probes.becomes(release, {
            status: { lastHandledReconcileAt: tokens.requestedAt, conditions },
          })
        ).status;
      },
    };
  }

  it.concurrent('remediates a failed upgrade by a rollback', async () => {
    const { ref, release, good, broken, deploy, stalls, hasCondition } =
      await releaseIn('rollback');
    await deploy([good]);
    await hasCondition(release, ready);
    await deploy(broken, {
      upgrade: { remediation: { remediateLastFailure: true } },
    });
    expect((await stalls()).status?.conditions).toEqual(
      including({
        type: 'Ready',
        status: 'False',
        reason: 'RollbackSucceeded',
      }),
    );
    expect((await lab.get(ref('configMap', 'settings')))?.data).toEqual({
      version: 'good',
    });
  });

  it.concurrent(
    'installs again after uninstalling a failed upgrade, even with no retries left',
    async () => {
      const { ref, release, good, broken, deploy, stalls, hasCondition } =
        await releaseIn('uninstall');
      await deploy([good]);
      await hasCondition(release, ready);
      const before = await lab.get(ref('configMap', 'settings'));
      await deploy(broken, {
        upgrade: {
          remediation: { strategy: 'uninstall', remediateLastFailure: true },
        },
      });
      expect((await stalls()).status).toMatchObject({
        conditions: including({ type: 'Ready', reason: 'InstallFailed' }),
        history: [{ version: 1, status: 'failed' }],
      });
      expect(
        (await lab.get(ref('configMap', 'settings')))?.metadata.uid,
      ).not.toBe(before?.metadata.uid);
    },
  );

  it.concurrent(
    'uninstalls between install attempts, and stalls when the retries are used up',
    async () => {
      const { broken, deploy, stalls } = await releaseIn('retries');
      await deploy(broken, { install: { remediation: { retries: 1 } } });
      expect((await stalls()).status).toMatchObject({
        installFailures: 2,
        history: [{ version: 1, status: 'failed' }],
      });
    },
  );

  it.concurrent(
    'leaves "uninstalling" in the history after an uninstall that succeeded',
    async () => {
      const { broken, deploy, stalls, revisions } = await releaseIn('purged');
      await deploy(broken, {
        install: { remediation: { remediateLastFailure: true } },
      });
      expect((await stalls()).status).toMatchObject({
        conditions: including({ type: 'Remediated', status: 'True' }),
        history: [{ version: 1, status: 'uninstalling' }],
      });
      expect(await revisions()).toBe(0);
    },
  );

  it.concurrent.each([
    ['forceAt', 'lastHandledForceAt'],
    ['resetAt', 'lastHandledResetAt'],
  ])(
    'takes %s once, and only with the same requestedAt',
    async (name, handled) => {
      const { broken, deploy, stalls, request, revisions } = await releaseIn(
        name.toLowerCase(),
      );
      await deploy(broken);
      await stalls();
      await request({ requestedAt: 'a', [name]: 'other' });
      expect(await revisions()).toBe(1);
      expect(await request({ requestedAt: 'b', [name]: 'b' })).toMatchObject({
        [handled]: 'b',
        upgradeFailures: 1,
      });
      expect(await revisions()).toBe(2);
      await request({ requestedAt: 'c' });
      expect(await revisions()).toBe(2);
    },
  );

  it.concurrent(
    'wastes a force while suspended, and skips the uninstall',
    async () => {
      const {
        release,
        good,
        deploy,
        request,
        revisions,
        hasCondition,
        goes,
        configMaps,
      } = await releaseIn('suspended');
      await deploy([good]);
      await hasCondition(release, ready);
      await deploy([], { suspend: true });
      await request({ requestedAt: 'a', forceAt: 'a' });
      await lab.delete(release);
      await goes(release);
      expect(await revisions()).toBe(1);
      expect(await configMaps()).toEqual(['settings']);
    },
  );

  it.concurrent.each([
    ['no-account', { spec: { serviceAccountName: 'gone' } }, undefined],
    [
      'no-kubeconfig',
      { spec: { kubeConfig: { secretRef: { name: 'gone' } } } },
      undefined,
    ],
    ['no-history', { status: { history: null } }, 'status' as const],
    ['no-storage', { status: { storageNamespace: null } }, 'status' as const],
  ])(
    'silently skips the uninstall: %s',
    async (namespace, patch, subresource) => {
      const { release, good, deploy, hasCondition, goes, configMaps } =
        await releaseIn(namespace);
      await deploy([good]);
      await hasCondition(release, ready);
      await lab.patch(release, patch, subresource);
      await lab.delete(release);
      await goes(release);
      expect(await configMaps()).toEqual(['settings']);
    },
  );

  it.concurrent(
    'uninstalls all but what the stored manifest keeps',
    async () => {
      const {
        release,
        ref,
        good,
        configMap,
        deploy,
        revisions,
        hasCondition,
        goes,
        configMaps,
      } = await releaseIn('keep');
      const annotations = { 'helm.sh/resource-policy': 'keep' };
      await deploy([good, configMap('kept', annotations)]);
      await hasCondition(release, ready);
      await lab.patch(ref('configMap', 'settings'), {
        metadata: { annotations },
      });
      await lab.delete(release);
      await goes(release);
      expect(await configMaps()).toEqual(['kept']);
      expect(await revisions()).toBe(0);
    },
  );

  it.concurrent.each([
    ['combined', {}, 'app'],
    ['nohooks', { postRenderStrategy: 'nohooks' }, undefined],
  ])('labels what the chart rendered: %s', async (namespace, spec, onHook) => {
    const { release, ref, good, configMap, deploy, hasCondition } =
      await releaseIn(namespace);
    await deploy(
      [good, configMap('hook', { 'helm.sh/hook': 'pre-install' })],
      spec,
    );
    const { status } = await hasCondition(release, ready);
    const labelOn = async (name: string) =>
      (await lab.get(ref('configMap', name)))!.metadata.labels?.[
        'helm.toolkit.fluxcd.io/name'
      ];
    expect([await labelOn('settings'), await labelOn('hook')]).toEqual([
      'app',
      onHook,
    ]);
    expect(status?.inventory).toEqual({
      entries: [{ id: `${namespace}_settings__ConfigMap`, v: 'v1' }],
    });
  });

  it.concurrent(
    'installs in its target namespace, and keeps its records at home',
    async () => {
      const { release, deploy, hasCondition, revisions } = await releaseIn(
        'home',
      );
      const target = await labProbes(lab, 'target');
      await deploy([{ ...kinds.configMap, metadata: { name: 'settings' } }], {
        targetNamespace: 'target',
      });
      await hasCondition(release, ready);
      expect(await target.configMaps()).toEqual(['settings']);
      expect(await revisions()).toBe(1);
    },
  );

  it.concurrent(
    'cannot uninstall once its account has lost its rights, and gives up once the account has gone',
    async () => {
      const {
        namespace,
        release,
        ref,
        good,
        deploy,
        hasCondition,
        goes,
        configMaps,
      } = await releaseIn('rightless');
      await lab.apply(deployerIn(namespace));
      await deploy([good], { serviceAccountName: 'deployer' });
      await hasCondition(release, ready);
      await revokeRights(namespace);
      await lab.delete(release);
      await hasCondition(release, {
        type: 'Ready',
        reason: 'UninstallFailed',
        message: forbidden,
      });
      await lab.delete(ref('serviceAccount', 'deployer'));
      await goes(release);
      expect(await configMaps()).toEqual(['settings']);
    },
  );

  it.concurrent(
    'reports drift in warn mode and stays ready, and corrects it when enabled',
    async () => {
      const {
        release,
        ref,
        good,
        configMap,
        deploy,
        request,
        hasCondition,
        becomes,
        configMaps,
      } = await releaseIn('drift');
      const objects = [good, configMap('other')];
      const settings = ref('configMap', 'settings');
      await deploy(objects, { driftDetection: { mode: 'warn' } });
      await hasCondition(release, { type: 'Drifted', status: 'False' });
      await lab.patch(settings, { data: { version: 'edited' } });
      await lab.delete(ref('configMap', 'other'));
      await request({ requestedAt: 'a' });
      const { status } = await hasCondition(release, {
        type: 'Drifted',
        status: 'True',
        message: expect.stringMatching(
          /^(?=[^]*ConfigMap\/drift\/settings changed)[^]*ConfigMap\/drift\/other removed/,
        ),
      });
      expect(status?.conditions).toEqual(including(ready));
      expect(await configMaps()).toEqual(['settings']);

      await deploy(objects, { driftDetection: { mode: 'enabled' } });
      await hasCondition(release, { type: 'Drifted', status: 'False' });
      await becomes(settings, { data: { version: 'good' } });
      expect(await configMaps()).toEqual(['other', 'settings']);
    },
  );

  it.concurrent(
    'cannot install over a kept history unless it may replace',
    async () => {
      const { release, good, deploy, hasCondition, goes } = await releaseIn(
        'history',
      );
      const uninstall = { keepHistory: true };
      await deploy([good], { uninstall });
      await hasCondition(release, ready);
      await lab.delete(release);
      await goes(release);
      await deploy([good], { uninstall });
      await hasCondition(release, {
        type: 'Ready',
        reason: 'InstallFailed',
        message: expect.stringContaining('a name that is still in use'),
      });
      await deploy([good], { uninstall, install: { replace: true } });
      await hasCondition(release, ready);
    },
  );

  it.concurrent(
    'installs in the cluster of its kubeconfig, records included, and uninstalls there',
    async () => {
      const {
        namespace,
        release,
        good,
        deploy,
        hasCondition,
        goes,
        configMaps,
        revisions,
      } = await releaseIn('remote-release');
      const { there, spec } = await onSpoke(namespace);
      await deploy([good], spec);
      await hasCondition(release, ready);
      expect(await there.configMaps()).toEqual(['settings']);
      expect(
        await spoke.get(there.ref('secret', 'sh.helm.release.v1.app.v1')),
      ).toBeDefined();
      expect([await configMaps(), await revisions()]).toEqual([[], 0]);
      await lab.delete(release);
      await goes(release);
      expect(await there.configMaps()).toEqual([]);
    },
  );

  it.concurrent('waits for its dependency', async () => {
    const { release, good, configMap, deploy, hasCondition, configMaps } =
      await releaseIn('depends');
    await deploy([good], { dependsOn: [{ name: 'base' }] });
    await hasCondition(release, {
      type: 'Ready',
      reason: 'DependencyNotReady',
    });
    expect(await configMaps()).toEqual([]);
    await deploy([configMap('base')], {}, 'base');
    await hasCondition(release, ready);
    expect(await configMaps()).toEqual(['base', 'settings']);
  });
});

describe('a Kustomization', () => {
  async function rootIn(namespace: string) {
    const probes = await labProbes(lab, namespace);
    return {
      ...probes,
      root: probes.ref('kustomization', namespace),
      deploy(objects: object[], spec = {}) {
        lab.git.write(namespace, objects);
        return lab.apply(fluxRoot(namespace, spec));
      },
    };
  }

  it.concurrent(
    'prunes what has left Git, unless it opted out or changed hands',
    async () => {
      const {
        namespace,
        root,
        ref,
        deploy,
        configMap,
        configMaps,
        hasCondition,
        becomes,
      } = await rootIn('prune');
      const prefix = 'kustomize.toolkit.fluxcd.io';
      const changes = {
        'changed-hands': { labels: { [`${prefix}/name`]: 'other' } },
        'no-prune': { annotations: { [`${prefix}/prune`]: 'disabled' } },
        'no-reconcile': { labels: { [`${prefix}/reconcile`]: 'disabled' } },
        'no-ssa': { annotations: { [`${prefix}/ssa`]: 'Ignore' } },
      };
      await deploy(
        ['plain', ...Object.keys(changes)].map(name => configMap(name)),
      );
      await hasCondition(root, ready);
      // Suspended, so that another test's commit does not undo the changes.
      await lab.patch(root, {
        metadata: { annotations: { 'reconcile.fluxcd.io/requestedAt': 'a' } },
        spec: { suspend: true },
      });
      await becomes(root, { status: { lastHandledReconcileAt: 'a' } });
      for (const [name, metadata] of Object.entries(changes))
        await lab.patch(ref('configMap', name), { metadata });
      lab.git.write(namespace, []);
      // Resumed any sooner, it would apply the old revision and so undo them too.
      await lab.waitFor('the source to have the commit', async () => {
        const { status } = await lab.get(ref('gitRepository', 'platform'));
        const [, commit] = status.artifact.revision.split('sha1:');
        return lab.git.read(namespace, commit).length === 0;
      });
      await lab.patch(root, { spec: { suspend: false } });
      await becomes(root, { status: { inventory: { entries: [] } } });
      expect(await configMaps()).toEqual(Object.keys(changes));
    },
  );

  it.concurrent.each([
    ['mirror', {}, []],
    ['mirror-no-prune', { prune: false }, ['settings']],
    ['delete', { prune: false, deletionPolicy: 'Delete' }, []],
    ['orphan', { deletionPolicy: 'Orphan' }, ['settings']],
    ['paused', { suspend: true }, ['settings']],
    ['account-gone', { serviceAccountName: 'gone' }, ['settings']],
  ])('follows its deletion policy: %s', async (namespace, spec, left) => {
    const { root, deploy, configMap, configMaps, hasCondition, goes } =
      await rootIn(namespace);
    await deploy([configMap('settings')]);
    await hasCondition(root, ready);
    await lab.patch(root, { spec });
    await lab.delete(root);
    await goes(root);
    expect(await configMaps()).toEqual(left);
  });

  it.concurrent(
    'stays until its objects are gone with WaitForTermination',
    async () => {
      const { root, ref, deploy, configMap, hasCondition, becomes, goes } =
        await rootIn('termination');
      const held = ref('configMap', 'held');
      await deploy([configMap('held')], {
        deletionPolicy: 'WaitForTermination',
      });
      await hasCondition(root, ready);
      await lab.patch(held, { metadata: { finalizers: ['example.com/hold'] } });
      await lab.delete(root);
      await becomes(held, {
        metadata: { deletionTimestamp: expect.any(String) },
      });
      expect(await lab.get(root)).toBeDefined();
      await lab.patch(held, { metadata: { finalizers: null } });
      await goes(root);
    },
  );

  it.concurrent(
    'applies a patch while its test holds, and nothing after that',
    async () => {
      const { root, ref, deploy, configMap, configMaps, hasCondition } =
        await rootIn('patches');
      const patch = JSON.stringify([
        { op: 'test', path: '/data/mode', value: 'old' },
        { op: 'replace', path: '/data/mode', value: 'new' },
      ]);
      const patches = [
        { target: { kind: 'ConfigMap', name: 'settings' }, patch },
      ];
      await deploy([configMap('settings', {}, { mode: 'old' })], { patches });
      await hasCondition(root, ready);
      await deploy(
        [configMap('settings', {}, { mode: 'other' }), configMap('added')],
        { patches },
      );
      await hasCondition(root, {
        reason: 'BuildFailed',
        message:
          'kustomize build failed: testing value /data/mode failed: test failed',
      });
      expect((await lab.get(ref('configMap', 'settings')))?.data).toEqual({
        mode: 'new',
      });
      expect(await configMaps()).toEqual(['settings']);
    },
  );

  it.concurrent(
    'times out on an unready Deployment, and passes once it is fixed',
    async () => {
      const { namespace, root, deploy, hasCondition } = await rootIn('wait');
      const spec = { wait: true, timeout: '1s', retryInterval: '1s' };
      await deploy(
        [
          deployment(namespace, 'web', {
            annotations: podScript({ ready: false }),
          }),
        ],
        spec,
      );
      await hasCondition(root, {
        reason: 'HealthCheckFailed',
        message: expect.stringContaining(
          "timeout waiting for: [Deployment/wait/web status: 'InProgress']",
        ),
      });
      await deploy([deployment(namespace, 'web')], spec);
      await hasCondition(root, { type: 'Healthy', status: 'True' });
    },
  );

  it.concurrent(
    'is not known to be ready during an attempt, while its history keeps the failure',
    async () => {
      const { namespace, root, deploy, becomes } = await rootIn('attempts');
      await deploy(
        [
          deployment(namespace, 'web', {
            annotations: podScript({ ready: false }),
          }),
        ],
        { wait: true, timeout: '2s', retryInterval: '1s' },
      );
      const { status } = await becomes(root, {
        status: {
          conditions: including({ type: 'Ready', status: 'Unknown' }),
          history: [{ lastReconciledStatus: 'HealthCheckFailed' }],
        },
      });
      expect(status?.lastAppliedRevision).toBeUndefined();
    },
  );

  it.concurrent('applies nothing that its account may not', async () => {
    const { namespace, root, deploy, configMap, configMaps, hasCondition } =
      await rootIn('tenant');
    await lab.apply(deployerIn(namespace));
    await deploy(
      [
        configMap('own'),
        {
          ...kinds.configMap,
          metadata: { namespace: 'default', name: 'foreign' },
        },
      ],
      { serviceAccountName: 'deployer' },
    );
    await hasCondition(root, {
      type: 'Ready',
      reason: 'ReconciliationFailed',
      message: forbidden,
    });
    expect(await configMaps()).toEqual([]);
  });

  it.concurrent(
    'cannot prune once its account has lost its rights',
    async () => {
      const {
        namespace,
        root,
        deploy,
        configMap,
        configMaps,
        hasCondition,
        goes,
      } = await rootIn('revoked');
      const spec = { serviceAccountName: 'deployer' };
      await lab.apply(deployerIn(namespace));
      await deploy([configMap('settings')], spec);
      await hasCondition(root, ready);
      await revokeRights(namespace);

      await deploy([], spec);
      const { status } = await hasCondition(root, {
        type: 'Ready',
        reason: 'PruneFailed',
        message: forbidden,
      });
      expect(status?.inventory).toMatchObject({
        entries: [{ id: 'revoked_settings__ConfigMap' }],
      });

      await lab.delete(root);
      await lab.waitFor('a failed prune', async () =>
        (
          await lab.list({ ...kinds.event, namespace })
        ).some(
          ({ message }) => message === 'pruning for deleted resource failed',
        ),
      );
      expect(await configMaps()).toEqual(['settings']);
      await lab.apply(deployerIn(namespace));
      await goes(root);
      expect(await configMaps()).toEqual([]);
    },
  );

  it.concurrent(
    'applies and prunes in the cluster of its kubeconfig',
    async () => {
      const {
        namespace,
        root,
        deploy,
        configMap,
        configMaps,
        hasCondition,
        goes,
      } = await rootIn('remote-root');
      const { there, spec } = await onSpoke(namespace);
      await deploy([configMap('settings')], { ...spec, wait: true });
      await hasCondition(root, ready);
      expect([await configMaps(), await there.configMaps()]).toEqual([
        [],
        ['settings'],
      ]);
      await lab.delete(root);
      await goes(root);
      expect(await there.configMaps()).toEqual([]);
    },
  );

  it.concurrent('fails its health check early on a failed Job', async () => {
    const { namespace, root, ref, deploy, hasCondition } = await rootIn(
      'checks',
    );
    const failing = job(namespace, 'migrate', {
      annotations: podScript({ 'exit-code': 1 }),
    });
    await deploy([failing], { healthChecks: [ref('job', 'migrate')] });
    await hasCondition(root, {
      reason: 'HealthCheckFailed',
      message: expect.stringContaining(
        "stalled resources: [Job/checks/migrate status: 'Failed']",
      ),
    });
  });
});
