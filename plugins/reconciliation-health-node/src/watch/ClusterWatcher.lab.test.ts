import { FaultProxy, kinds } from 'reconciliation-health-lab';
import {
  coverageOf,
  definition,
  job,
  namespace,
  namesOf,
  readEverything,
} from '../__testUtils__/fixtures';
import { eventually, useWatchedLab } from '../__testUtils__/useWatchedLab';
import { connectThroughProxy } from '../connection/connectThroughProxy';

const rig = useWatchedLab();

describe('ClusterWatcher', () => {
  it('is sent no Secret but Helm’s, and of those only the metadata', async () => {
    const secret = (name, labels) => ({
      ...kinds.secret,
      metadata: { namespace: 'default', name, labels },
      stringData: { release: 'anything' },
    });
    const helm = { owner: 'helm' };
    await rig.lab.apply([secret('listed', helm), secret('password', {})]);
    const watcher = await rig.sync();
    await rig.lab.apply([secret('token', {}), secret('watched', helm)]);
    await eventually(() =>
      expect(namesOf(watcher.snapshot(), 'Secret')).toEqual([
        'listed',
        'watched',
      ]),
    );
    // The server gives every Secret a type, which would be kept if its body had come.
    expect(
      watcher
        .snapshot()
        .objects.filter(({ kind }) => kind === 'Secret')
        .map(({ spec }) => spec),
    ).toEqual(Array(2).fill({ writtenAt: expect.any(String) }));
    expect(coverageOf(watcher.snapshot(), 'HelmRecord').namespaces).toBe('all');
    expect(coverageOf(watcher.snapshot(), 'Secret')).toBeUndefined();
  });

  it('follows changes across watch renewals with one list', async () => {
    const onChange = jest.fn();
    const watcher = await rig.sync({ onChange });
    const jobs = () => watcher.snapshot().objects.filter(o => o.kind === 'Job');
    await eventually(() =>
      expect(rig.proxy.seen('watch', 'jobs').length).toBeGreaterThan(1),
    );

    onChange.mockClear();
    await rig.lab.apply(job('first'));
    await eventually(() => expect(jobs()).toMatchObject([{ name: 'first' }]));
    await eventually(() => expect(onChange).toHaveBeenCalled());
    const ref = { ...kinds.job, namespace: 'default', name: 'first' };
    await rig.lab.patch(ref, { metadata: { labels: { tier: 'batch' } } });
    await eventually(() => expect(jobs()[0].labels.tier).toBe('batch'));
    await rig.lab.delete(ref);
    await eventually(() => expect(jobs()).toEqual([]));

    expect(rig.proxy.seen('list', 'jobs')).toHaveLength(1);
    expect(
      Object.fromEntries(rig.proxy.seen('watch', 'jobs')[1].url.searchParams),
    ).toEqual({
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion: expect.stringMatching(/^\d+$/),
      // A kind that has no objects is renewed less often.
      timeoutSeconds: expect.stringMatching(/^1[2-8]$/),
    });
  });

  it("speaks to the Kubernetes plugin's proxy, where a quiet watch sends no headers", async () => {
    const plugin = await new FaultProxy({
      url: rig.lab.url,
      caData: rig.lab.caData,
      pluginToken: rig.lab.token('reader'),
    }).start();
    const watcher = await rig.sync({
      connection: connectThroughProxy({
        clusterName: 'lab',
        getBaseUrl: async () => plugin.url,
        getToken: async () => 'service-token',
      }),
    });
    await rig.lab.apply(job('proxied'));
    await eventually(() =>
      expect(namesOf(watcher.snapshot(), 'Job')).toContain('proxied'),
    );
    await watcher.stop();
    await plugin.stop();

    expect(plugin.seen('list', 'jobs')[0].headers['accept-encoding']).toBe(
      'gzip',
    );
    const [watch] = plugin.seen('watch', 'jobs');
    expect(watch.url.pathname).toBe('/proxy/apis/batch/v1/jobs');
    expect(watch.headers).toMatchObject({
      authorization: 'Bearer service-token',
      'backstage-kubernetes-cluster': 'lab',
      'accept-encoding': 'identity',
    });
  });

  it('notices a definition that is installed, and removed', async () => {
    const kind = { group: 'widgets.example', kind: 'Widget' };
    const notServed = { ...kind, namespaces: 'all', notServed: true };
    const watcher = await rig.sync({ extraKinds: [kind] });
    const coverage = () => coverageOf(watcher.snapshot(), 'Widget');
    expect(coverage()).toEqual(notServed);

    await rig.lab.apply(definition('Widget', 'widgets.example'));
    await eventually(() =>
      expect(coverage()).toEqual({ ...kind, namespaces: 'all' }),
    );
    await rig.lab.apply({
      apiVersion: 'widgets.example/v1',
      kind: 'Widget',
      metadata: { name: 'one', namespace: 'default' },
    });
    await eventually(() =>
      expect(namesOf(watcher.snapshot(), 'Widget')).toEqual(['one']),
    );

    await rig.lab.delete({ ...kinds.crd, name: 'widgets.widgets.example' });
    await eventually(() => expect(coverage()).toEqual(notServed));
    expect(namesOf(watcher.snapshot(), 'Widget')).toEqual([]);
    expect(rig.proxy.openWatches('widgets')).toEqual([]);
  });

  it('counts a kind that an owner names as not read until it is listed', async () => {
    const type = { apiVersion: 'gadgets.example/v1', kind: 'Gadget' };
    await rig.lab.apply(definition('Gadget', 'gadgets.example'));
    let uid;
    await eventually(async () => {
      const [gadget] = await rig.lab.apply({
        ...type,
        metadata: { name: 'owner', namespace: 'default' },
      });
      uid = gadget.metadata.uid;
    });
    const watcher = await rig.sync();
    expect(coverageOf(watcher.snapshot(), 'Gadget')).toBeUndefined();

    rig.proxy.fault = ({ resource }) => resource === 'gadgets';
    const owned = job('owned');
    await rig.lab.apply({
      ...owned,
      metadata: {
        ...owned.metadata,
        ownerReferences: [{ ...type, name: 'owner', uid }],
      },
    });
    await eventually(() =>
      expect(rig.proxy.seen('list', 'gadgets')).toHaveLength(1),
    );
    expect(coverageOf(watcher.snapshot(), 'Gadget')).toMatchObject({
      namespaces: [],
      reason: 'It has not been listed yet.',
    });

    rig.proxy.fault = undefined;
    rig.proxy.seen('list', 'gadgets')[0].response.destroy();
    await eventually(() =>
      expect(namesOf(watcher.snapshot(), 'Gadget')).toEqual(['owner']),
    );

    const later = await rig.sync();
    expect(namesOf(later.snapshot(), 'Gadget')).toEqual(['owner']);
  });

  it('names the right that was withdrawn, and recovers when it is granted', async () => {
    const grant = (verbs: string[]) =>
      rig.lab.createCredential({
        name: 'fickle',
        rules: [{ apiGroups: ['batch'], resources: ['jobs'], verbs }],
      });
    await rig.lab.apply(job('guarded'));
    const { token } = await grant(['get']);
    const watcher = await rig.sync({ token });
    const coverage = () => coverageOf(watcher.snapshot(), 'Job');
    const readable = () => {
      expect(coverage()).toEqual({
        group: 'batch',
        kind: 'Job',
        namespaces: 'all',
      });
      expect(namesOf(watcher.snapshot(), 'Job')).toContain('guarded');
    };
    expect(coverage()).toMatchObject({
      namespaces: [],
      reason:
        'Not allowed to list jobs.batch across the cluster. The RBAC rule `{apiGroups: ["batch"], resources: [jobs], verbs: [list, watch]}` would allow it.',
    });

    await grant(['list', 'watch']);
    await eventually(readable);
    await grant(['list']);
    await eventually(() =>
      expect(coverage()).toMatchObject({
        namespaces: [],
        reason: expect.stringContaining(
          'Not allowed to watch jobs.batch across the cluster.',
        ),
      }),
    );
    expect(namesOf(watcher.snapshot(), 'Job')).toEqual([]);
    expect(watcher.state().error).toBeUndefined();
    await grant(['list', 'watch']);
    await eventually(readable);
  });

  describe('with rights in one namespace', () => {
    let token: string;
    beforeAll(async () => {
      await rig.lab.apply([
        namespace('ours'),
        namespace('theirs'),
        job('mine', 'ours'),
        job('other', 'theirs'),
      ]);
      ({ token } = await rig.lab.createCredential({
        name: 'scoped',
        namespace: 'ours',
        rules: readEverything,
      }));
    });

    it('reads the configured namespaces that it may', async () => {
      const snapshot = (
        await rig.sync({ token, namespaces: ['ours', 'theirs'] })
      ).snapshot();
      expect(namesOf(snapshot, 'Job')).toEqual(['mine']);
      expect(coverageOf(snapshot, 'Job')).toMatchObject({
        namespaces: ['ours'],
        reason: expect.stringContaining(
          'Not allowed to list jobs.batch in namespace theirs.',
        ),
      });
      expect(coverageOf(snapshot, 'Node')).toMatchObject({
        namespaces: [],
        reason: expect.stringContaining(
          'Not allowed to list nodes across the cluster.',
        ),
      });
    });

    it('falls back to given namespaces until it may read the cluster', async () => {
      const watcher = await rig.sync({ token });
      const namespaces = () =>
        coverageOf(watcher.snapshot(), 'Job')?.namespaces;
      expect(namespaces()).toEqual([]);
      watcher.setFallbackNamespaces(['theirs', 'ours']);
      await eventually(() => expect(namespaces()).toEqual(['ours']));
      expect(coverageOf(watcher.snapshot(), 'Job').reason).not.toContain(
        'theirs',
      );
      expect(namesOf(watcher.snapshot(), 'Job')).toEqual(['mine']);

      await rig.lab.createCredential({ name: 'scoped', rules: readEverything });
      await eventually(() => expect(namespaces()).toBe('all'));
      expect(
        namesOf(watcher.snapshot(), 'Job').filter(name =>
          ['mine', 'other'].includes(name),
        ),
      ).toEqual(['mine', 'other']);
      await eventually(() =>
        expect(
          rig.proxy.openWatches('jobs').map(({ url }) => url.pathname),
        ).toEqual(['/apis/batch/v1/jobs']),
      );
    });
  });
});
