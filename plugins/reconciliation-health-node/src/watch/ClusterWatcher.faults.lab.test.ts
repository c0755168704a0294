import { answer, failWatch, kinds } from 'reconciliation-health-lab';
import { coverageOf, job, namesOf } from '../__testUtils__/fixtures';
import { eventually, useWatchedLab } from '../__testUtils__/useWatchedLab';
import { connectDirectly } from '../connection/connectDirectly';
import { readSnapshot } from '../read/readSnapshot';
import type { ClusterWatcher } from './ClusterWatcher';

const rig = useWatchedLab();

async function expectToMatchFreshRead(
  watcher: ClusterWatcher,
  role: 'admin' | 'reader' = 'admin',
) {
  const recoveredAt = Date.now();
  const fresh = await readSnapshot(
    await connectDirectly({ kubeconfig: rig.lab.kubeconfig(role) }),
  );
  // The reader is refused only Helm's records, and to that a watcher adds the rule that it lacks.
  const rule = '{apiGroups: [""], resources: [secrets], verbs: [list, watch]}';
  const coverage = fresh.coverage.map(kind => ({
    ...kind,
    reason:
      kind.reason && `${kind.reason} The RBAC rule \`${rule}\` would allow it.`,
  }));
  await eventually(() => {
    expect(watcher.state().error).toBeUndefined();
    expect(namesOf(watcher.snapshot(), 'Job')).toEqual(namesOf(fresh, 'Job'));
    expect(watcher.snapshot().coverage).toEqual(coverage);
    expect(Number(watcher.state().observedAt)).toBeGreaterThan(recoveredAt);
  });
}

async function silenceJobWatch() {
  await eventually(() => expect(rig.proxy.openWatches('jobs')).toHaveLength(1));
  const [watch] = rig.proxy.openWatches('jobs');
  watch.mute();
  return watch;
}

describe('ClusterWatcher under faults', () => {
  it('lists again after 410, and drops what was deleted meanwhile', async () => {
    await rig.lab.apply(job('doomed'));
    const watcher = await rig.sync({ timing: { watchSeconds: 60 } });
    const watch = await silenceJobWatch();
    await rig.lab.delete({
      ...kinds.job,
      namespace: 'default',
      name: 'doomed',
    });
    await rig.lab.apply(job('unseen'));
    expect(namesOf(watcher.snapshot(), 'Job')).toEqual(['doomed']);

    failWatch(watch, 410, 'too old resource version');
    await eventually(() =>
      expect(namesOf(watcher.snapshot(), 'Job')).toEqual(['unseen']),
    );
    expect(rig.proxy.seen('list', 'jobs')).toHaveLength(2);
  });

  it.each(['end', 'destroy'] as const)(
    'resumes without a list after a stream that is cut mid-object (%s)',
    async cut => {
      const watcher = await rig.sync({ timing: { watchSeconds: 60 } });
      const { response } = await silenceJobWatch();
      await rig.lab.apply(job(`cut-${cut}`));
      response.write('{"type":"ADDED","object":{"metadata":{"na', () =>
        response[cut](),
      );
      await expectToMatchFreshRead(watcher);
      expect(rig.proxy.seen('list', 'jobs')).toHaveLength(1);
    },
  );

  it('waits as long as Retry-After asks', async () => {
    rig.proxy.fault = exchange =>
      exchange.resource === 'jobs' &&
      rig.proxy.seen(exchange.verb, 'jobs').length === 1 &&
      answer(exchange, 429, 'Too many requests', { 'Retry-After': '1' });
    await expectToMatchFreshRead(await rig.sync());
    for (const verb of ['list', 'watch'] as const) {
      await eventually(() =>
        expect(rig.proxy.seen(verb, 'jobs')[1]).toBeDefined(),
      );
      const [throttled, next] = rig.proxy.seen(verb, 'jobs');
      expect(next.at - throttled.at).toBeGreaterThanOrEqual(1000);
    }
  });

  it.each([
    ['hangs', () => true, 'The server did not answer in time.'],
    [
      'fails',
      exchange => failWatch(exchange, 500, 'conversion webhook failed'),
      'The server answered 500: conversion webhook failed',
    ],
  ])(
    'counts a kind whose watch %s as not read, and keeps its objects',
    async (name, fault, cause) => {
      await rig.lab.apply(job('kept'));
      const watcher = await rig.sync();
      rig.proxy.fault = exchange =>
        exchange.resource === 'jobs' && fault(exchange);
      await eventually(() =>
        expect(coverageOf(watcher.snapshot(), 'Job')).toMatchObject({
          namespaces: [],
          reason: `Could not watch jobs.batch across the cluster. ${cause}`,
        }),
      );
      expect(namesOf(watcher.snapshot(), 'Job')).toContain('kept');
      expect(coverageOf(watcher.snapshot(), 'Pod')?.namespaces).toBe('all');

      await rig.lab.apply(job(`while-it-${name}`));
      rig.proxy.fault = undefined;
      await expectToMatchFreshRead(watcher);
    },
  );

  it('holds observedAt back while a broken kind still counts as read', async () => {
    const watcher = await rig.sync({
      timing: { watchSeconds: 60, brokenAfterMs: 60_000 },
    });
    rig.proxy.fault = exchange =>
      exchange.resource === 'jobs' && answer(exchange, 500, 'broken');
    await eventually(() =>
      expect(rig.proxy.seen('watch', 'jobs').length).toBeGreaterThan(0),
    );
    rig.proxy.openWatches('jobs')[0]?.response.destroy();
    await eventually(() =>
      expect(rig.proxy.seen('watch', 'jobs').length).toBeGreaterThan(5),
    );
    expect(Number(watcher.state().observedAt)).toBeLessThanOrEqual(
      rig.proxy.seen('watch', 'jobs')[1].at,
    );
  });

  it('notices a server that hangs, keeps its last observation, and replaces the dead streams', async () => {
    const watcher = await rig.sync({ timing: { watchSeconds: 600 } });
    const { coverage } = watcher.snapshot();
    await silenceJobWatch();
    rig.proxy.fault = () => true;
    rig.proxy.openWatches().forEach(watch => watch.mute());
    const hungAt = Date.now();

    await eventually(() =>
      expect(watcher.state().error).toBe('The server did not answer in time.'),
    );
    expect(Number(watcher.state().observedAt)).toBeLessThanOrEqual(hungAt);
    expect(watcher.snapshot().coverage).toEqual(coverage);

    await rig.lab.apply(job('during-hang'));
    rig.proxy.fault = undefined;
    await expectToMatchFreshRead(watcher);
  });

  it('blames an unserved kind for a failed discovery only while the cluster answers', async () => {
    const watcher = await rig.sync();
    const bucket = () =>
      watcher.snapshot().coverage.find(({ kind }) => kind === 'Bucket');
    const isSources = ({ url }) =>
      url.pathname.endsWith('/source.toolkit.fluxcd.io/v1');
    let isDown = false;
    rig.proxy.fault = exchange => {
      isDown ||= isSources(exchange);
      return isDown && answer(exchange, 503, 'down');
    };
    await eventually(() => expect(watcher.state().error).toContain('503'));
    expect(bucket().notServed).toBe(true);

    rig.proxy.fault = exchange =>
      isSources(exchange) && answer(exchange, 503, 'down');
    await eventually(() =>
      expect(bucket().reason).toContain('Could not discover'),
    );
  });

  it('keeps its last observation while a starting server forbids everything', async () => {
    await rig.lab.apply(job('kept'));
    const watcher = await rig.sync();
    const { coverage } = watcher.snapshot();
    rig.proxy.fault = exchange =>
      answer(exchange, 403, 'RBAC: clusterrole not found');
    await eventually(() => expect(watcher.state().error).toContain('403'));
    const attempts = rig.proxy.seen('watch', 'jobs').length;
    await eventually(() =>
      expect(rig.proxy.seen('watch', 'jobs').length).toBeGreaterThan(
        attempts + 3,
      ),
    );
    expect(namesOf(watcher.snapshot(), 'Job')).toContain('kept');
    expect(coverageOf(watcher.snapshot(), 'Job')).toEqual(
      coverage.find(({ kind }) => kind === 'Job'),
    );
    rig.proxy.fault = undefined;
    await expectToMatchFreshRead(watcher);
  });

  it('drops a kind that takes the cluster past its limit, in a list or in a watch', async () => {
    const { objects } = (await rig.sync()).snapshot();
    const options = { maxObjects: objects.length + 40 };
    const watcher = await rig.sync(options);
    await rig.lab.apply({ ...kinds.namespace, metadata: { name: 'crowded' } });
    await rig.lab.apply(
      Array.from({ length: 60 }, (_, index) => ({
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: `filler-${index}`, namespace: 'crowded' },
      })),
    );
    for (const one of [watcher, await rig.sync(options)]) {
      await eventually(() => {
        const { coverage, objects: held } = one.snapshot();
        const dropped = coverage.find(({ reason }) => reason);
        expect(dropped?.reason).toContain(
          `limit of ${options.maxObjects} objects`,
        );
        expect(dropped.namespaces).toEqual([]);
        expect(held.length).toBeLessThanOrEqual(options.maxObjects);
      });
    }
  });

  it('takes 401 for a fault of the whole cluster', async () => {
    const watcher = await rig.start({ token: 'not-a-valid-token' });
    await eventually(() =>
      expect(watcher.state()).toEqual({
        synced: false,
        error: 'The credentials were rejected (401): Unauthorized',
      }),
    );
    expect(
      watcher.snapshot().coverage.filter(kind => kind.namespaces.length > 0),
    ).toEqual([]);
  });

  it('stops at once while requests hang', async () => {
    rig.proxy.fault = ({ verb }) => verb === 'list';
    const watcher = await rig.start();
    await eventually(() =>
      expect(rig.proxy.exchanges.some(({ verb }) => verb === 'list')).toBe(
        true,
      ),
    );
    await watcher.stop();
    await eventually(() => expect(rig.proxy.sockets.size).toBe(0));
    expect(watcher.state().synced).toBe(false);
  });

  it('outlives a restart of the API server, and nothing looks absent meanwhile', async () => {
    await rig.lab.apply(job('before-restart'));
    const seen = [];
    const watcher = await rig.sync({
      connection: await connectDirectly({
        kubeconfig: rig.lab.kubeconfig('reader'),
      }),
      // A starting server takes connections seconds before it answers, so only a short patience sees the outage.
      timing: { patienceMs: 1000 },
    });
    const sample = () => {
      const snapshot = watcher.snapshot();
      return {
        hasJob: namesOf(snapshot, 'Job').includes('before-restart'),
        absent: snapshot.coverage
          .filter(kind => kind.notServed)
          .map(({ group, kind }) => `${group}/${kind}`),
      };
    };
    const before = sample();
    const sampling = setInterval(
      () => seen.push({ ...sample(), ...watcher.state() }),
      20,
    );
    try {
      await rig.lab.restartApiServer();
      await rig.lab.apply(job('after-restart'));
      await expectToMatchFreshRead(watcher, 'reader');
    } finally {
      clearInterval(sampling);
    }
    expect(seen.some(({ error }) => error)).toBe(true);
    // A starting server can fail a group's discovery, so an absent kind may count as not read for a moment.
    expect(
      seen.filter(
        ({ hasJob, absent }) =>
          !hasJob || absent.some(kind => !before.absent.includes(kind)),
      ),
    ).toEqual([]);
  });
});
