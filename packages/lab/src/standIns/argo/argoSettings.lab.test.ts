import { kinds, type Lab, startLab } from '../..';
import {
  application,
  appRef,
  conditionOf,
  refreshed,
  synced,
} from '../../__testUtils__/argoObjects';
import { labProbes } from '../../__testUtils__/labProbes';

// One at a time: these tests change Argo CD's settings, or need a Git in which nobody else commits.
jest.setTimeout(240_000);

let lab: Lab;

beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'metrics', 'platform', 'nodes'] });
});

afterAll(() => lab?.stop());

const configure = (name: string, data: object) =>
  lab.patch({ ...kinds.configMap, namespace: 'argocd', name }, { data });
const secondsBetween = (from: string, to: string) =>
  (Date.parse(to) - Date.parse(from)) / 1000;

describe('Argo CD', () => {
  it('backs off before each self-heal, and starts again with a new commit', async () => {
    const { namespace, ref, configMap, becomes } = await labProbes(
      lab,
      'backoff',
    );
    const app = appRef(namespace);
    const settings = ref('configMap', 'settings');
    const heal = async (autoHealAttemptsCount: number) => {
      await lab.delete(settings);
      const operation = { sync: { autoHealAttemptsCount } };
      const { status } = await becomes(app, {
        status: {
          ...synced.status,
          operationState: { phase: 'Succeeded', operation },
        },
      });
      return status.operationState;
    };
    await configure('argocd-cmd-params-cm', {
      'controller.self.heal.backoff.factor': '1000',
    });
    lab.git.write(namespace, configMap('settings'));
    await lab.apply(application(namespace));
    await becomes(app, synced);
    const [first, second] = [await heal(1), await heal(2)];
    expect(
      secondsBetween(first.finishedAt, second.startedAt),
    ).toBeGreaterThanOrEqual(2);

    await lab.delete(settings);
    await becomes(app, { status: { sync: { status: 'OutOfSync' } } });
    expect(await refreshed(lab, namespace)).not.toHaveProperty('operation');
    expect(await lab.get(settings)).toBeUndefined();
    lab.git.write('unrelated', configMap('other'));
    await becomes(app, synced);
    await heal(1);
  });

  it('retries a failed sync in phase Running, on the revision that it began with', async () => {
    const { namespace, configMap, becomes, hasCondition } = await labProbes(
      lab,
      'retry',
    );
    const app = appRef(namespace);
    const retrying = (retryCount: number, limit: number) => ({
      status: {
        operationState: {
          phase: 'Running',
          retryCount,
          operation: { retry: { limit } },
          message: expect.stringContaining(
            `Retrying attempt #${retryCount} at `,
          ),
        },
      },
    });
    lab.git.write(namespace, configMap('settings', {}, { 'not a key': 'x' }));
    await lab.apply(application(namespace));
    const { status } = await becomes(app, retrying(1, 5));
    lab.git.write(namespace, configMap('settings'));
    expect(
      (await becomes(app, retrying(2, 5))).status.operationState.syncResult
        .revision,
    ).toBe(status.sync.revision);
    await lab.patch(app, {
      status: { operationState: { phase: 'Terminating' } },
    });
    await becomes(app, synced);

    await lab.patch(app, {
      spec: {
        syncPolicy: { retry: { limit: 2, backoff: { duration: '10ms' } } },
      },
    });
    lab.git.write(namespace, configMap('settings', {}, { 'not a key': 'x' }));
    await hasCondition(app, {
      type: 'SyncError',
      message: expect.stringMatching(
        /^Failed last sync .* \(retried 2 times\)\.$/,
      ),
    });
  });

  it('rewords a repeated error as cached and resets its time, until a hard refresh', async () => {
    const { namespace, hasCondition } = await labProbes(lab, 'no-path');
    const errorAfter = async (how?: string) =>
      conditionOf(await refreshed(lab, namespace, how), 'ComparisonError');
    await lab.apply(application(namespace));
    await hasCondition(appRef(namespace), { type: 'ComparisonError' });
    const first = await errorAfter('hard');
    expect(first.message).toMatch(/desc = no-path: app path does not exist$/);
    await lab.waitFor(
      'the next second',
      () => Date.now() >= Date.parse(first.lastTransitionTime) + 1000,
    );
    expect(await errorAfter()).toEqual(first);
    await errorAfter();
    const cached = await errorAfter();
    expect(cached.message).toMatch(/\(cached\): no-path: app path does not/);
    expect(cached.lastTransitionTime).not.toBe(first.lastTransitionTime);
    expect((await errorAfter('hard')).message).toBe(first.message);
  });

  it("heals away the finalizers that a child's delete hook adds, again and again", async () => {
    const { namespace, configMap, becomes } = await labProbes(lab, 'hooked');
    lab.git.write(
      namespace,
      configMap('farewell', { 'argocd.argoproj.io/hook': 'PreDelete' }),
    );
    lab.git.write('hooked-parent', application(namespace));
    await lab.apply(application('hooked-parent'));
    const heals = await lab.waitFor('a second self-heal', async () => {
      const { status } = await becomes(appRef('hooked-parent'), {
        status: { operationState: { phase: 'Succeeded' } },
      });
      const { sync } = status.operationState.operation;
      return sync.autoHealAttemptsCount >= 2 && sync.resources;
    });
    expect(heals).toMatchObject([{ kind: 'Application', name: namespace }]);
  });

  it('writes reconciledAt again and again, though nothing changes', async () => {
    const { namespace, configMap, becomes } = await labProbes(lab, 'idle');
    await configure('argocd-cm', { 'timeout.reconciliation': '1s' });
    lab.git.write(namespace, configMap('settings'));
    await lab.apply(application(namespace));
    const { reconciledAt } = (await becomes(appRef(namespace), synced)).status;
    const later = await lab.waitFor('later refreshes', async () => {
      const { status } = await lab.get(appRef(namespace));
      return secondsBetween(reconciledAt, status.reconciledAt) >= 2 && status;
    });
    expect(later).toMatchObject(synced.status);
    await configure('argocd-cm', { 'timeout.reconciliation': null });
  });

  it('deploys to a registered cluster by name or URL, and prunes and cascades there by label', async () => {
    const spoke = await lab.addCluster('spoke');
    const hub = await labProbes(lab, 'remote');
    const { namespace, ref, configMap, configMaps, becomes, goes } =
      await labProbes(spoke, 'remote');
    const app = appRef(namespace);
    const deployTo = (cluster: object) =>
      lab.apply(
        application(namespace, { destination: { ...cluster, namespace } }),
      );
    const labels = { 'app.kubernetes.io/instance': namespace };
    await configure('argocd-cm', {
      'application.resourceTrackingMethod': 'label',
    });
    lab.git.write(namespace, configMap('settings'));
    await deployTo({ name: 'nowhere' });
    await hub.hasCondition(app, { type: 'InvalidSpecError' });

    await deployTo({ name: 'spoke' });
    await hub.becomes(app, synced);
    const { metadata } = await becomes(ref('configMap', 'settings'), {
      metadata: { labels },
    });
    expect(metadata).not.toHaveProperty('annotations');
    expect(await hub.configMaps()).toEqual([]);

    await deployTo({ server: spoke.url });
    await spoke.apply({
      ...kinds.configMap,
      metadata: { namespace, name: 'lookalike', labels },
    });
    await goes(ref('configMap', 'lookalike'));
    await lab.delete(app);
    await hub.goes(app);
    expect(await configMaps()).toEqual([]);
  });
});
