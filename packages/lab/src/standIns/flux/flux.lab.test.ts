import {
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

jest.setTimeout(240_000);

let lab: Lab;

beforeAll(async () => {
  lab = await startLab({ without: ['argo', 'platform', 'metrics'] });
});

afterAll(() => lab?.stop());

const ready = { type: 'Ready', status: 'True' };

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

  it.concurrent.each([
    ['rollback', 'RollbackSucceeded', [{ data: { version: 'good' } }]],
    ['uninstall', 'UninstallSucceeded', []],
  ])('remediates a failed upgrade by %s', async (strategy, reason, left) => {
    const { namespace, release, good, broken, deploy, stalls, hasCondition } =
      await releaseIn(strategy);
    await deploy([good]);
    await hasCondition(release, ready);
    await deploy(broken, {
      upgrade: { remediation: { strategy, remediateLastFailure: true } },
    });
    expect((await stalls()).status?.conditions).toEqual(
      including({ type: 'Ready', status: 'False', reason }),
    );
    expect(
      await lab.list({
        ...kinds.configMap,
        namespace,
        fieldSelector: 'metadata.name=settings',
      }),
    ).toMatchObject(left);
  });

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
