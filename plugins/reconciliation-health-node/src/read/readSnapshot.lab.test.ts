import { answer, kinds } from 'reconciliation-health-lab';
import {
  coverageOf,
  definition,
  job,
  namesOf,
} from '../__testUtils__/fixtures';
import { eventually, useWatchedLab } from '../__testUtils__/useWatchedLab';
import { connectDirectly } from '../connection/connectDirectly';
import { requestJson } from '../connection/requestJson';
import { ApiDiscovery } from './ApiDiscovery';
import { readSnapshot } from './readSnapshot';

const rig = useWatchedLab();
const jobNames = ['a', 'b', 'c'];
beforeAll(() => rig.lab.apply(jobNames.map(name => job(name))));

describe('readSnapshot', () => {
  it('reads typed objects over TLS, with a URL and a token', async () => {
    const { url, caData } = rig.lab;
    const snapshot = await readSnapshot(
      await connectDirectly({ url, caData, token: rig.lab.token('reader') }),
    );
    expect(snapshot.objects).toContainEqual(
      expect.objectContaining({
        apiVersion: 'batch/v1',
        kind: 'Job',
        name: 'a',
      }),
    );
    expect(snapshot.coverage.filter(({ reason }) => reason)).toMatchObject([
      { kind: 'HelmRecord' },
    ]);
    expect(JSON.stringify(snapshot)).not.toContain('managedFields');
  });

  it('does not trust an unknown certificate', async () => {
    const connection = await connectDirectly({
      url: rig.lab.url,
      token: rig.lab.token('reader'),
    });
    await expect(readSnapshot(connection)).rejects.toThrow(
      /cannot be reached \(.*(CERT|SIGNATURE)/,
    );
  });

  it('follows pages, and starts over when a continuation has expired', async () => {
    rig.proxy.fault = exchange => {
      if (exchange.resource !== 'jobs') return false;
      exchange.url.searchParams.set('limit', '1');
      return (
        rig.proxy.seen('list', 'jobs').length === 3 &&
        answer(exchange, 410, 'The continue token is too old')
      );
    };
    expect(namesOf(await readSnapshot(await rig.connect()), 'Job')).toEqual(
      jobNames,
    );
    expect(
      rig.proxy
        .seen('list', 'jobs')
        .map(({ url }) => url.searchParams.has('continue')),
    ).toEqual([false, true, true, false, true, true]);
  });

  it('keeps no half of a list', async () => {
    rig.proxy.fault = exchange => {
      if (exchange.resource !== 'jobs') return false;
      exchange.url.searchParams.set('limit', '1');
      return (
        exchange.url.searchParams.has('continue') &&
        answer(exchange, 500, 'broken')
      );
    };
    const snapshot = await readSnapshot(await rig.connect());
    expect(namesOf(snapshot, 'Job')).toEqual([]);
    expect(coverageOf(snapshot, 'Job')).toMatchObject({
      namespaces: [],
      reason: expect.stringContaining('500: broken'),
    });
  });

  it('throws if the cluster goes away midway', async () => {
    rig.proxy.fault = ({ response }) =>
      rig.proxy.seen('list', 'jobs').length > 0 && Boolean(response.destroy());
    await expect(readSnapshot(await rig.connect())).rejects.toThrow(
      'The server cannot be reached',
    );
  });

  it('keeps every event but a pod’s routine ones', async () => {
    const event = (name, type, kind, reason) => ({
      ...kinds.event,
      metadata: { name, namespace: 'default' },
      type,
      reason,
      involvedObject: { kind, name: 'web', namespace: 'default' },
    });
    await rig.lab.apply([
      event('test-warning', 'Warning', 'Pod', 'Killing'),
      event('test-routine', 'Normal', 'Pod', 'Started'),
      event('test-room', 'Normal', 'Pod', 'TriggeredScaleUp'),
      event('test-rollout', 'Normal', 'StatefulSet', 'SuccessfulCreate'),
      event(
        'test-scaled',
        'Normal',
        'HorizontalPodAutoscaler',
        'SuccessfulRescale',
      ),
    ]);
    const names = namesOf(await readSnapshot(await rig.connect()), 'Event');
    expect(names.filter(name => name.startsWith('test-'))).toEqual([
      'test-rollout',
      'test-room',
      'test-scaled',
      'test-warning',
    ]);
  });

  it('takes a dead aggregated API for not read, and reads the rest', async () => {
    await rig.lab.apply({
      apiVersion: 'apiregistration.k8s.io/v1',
      kind: 'APIService',
      metadata: { name: 'v1.dead.example' },
      spec: {
        group: 'dead.example',
        version: 'v1',
        groupPriorityMinimum: 100,
        versionPriority: 100,
        insecureSkipTLSVerify: true,
        service: { namespace: 'default', name: 'missing' },
      },
    });
    const extraKinds = [
      { group: 'dead.example', kind: 'Ghost' },
      { group: 'absent.example', kind: 'Nothing' },
    ];
    await eventually(async () => {
      const snapshot = await readSnapshot(await rig.connect(), { extraKinds });
      expect(coverageOf(snapshot, 'Ghost')).toEqual({
        ...extraKinds[0],
        namespaces: [],
        reason: expect.stringContaining(
          'Could not discover dead.example/v1. The server answered 503',
        ),
      });
      expect(coverageOf(snapshot, 'Nothing')?.notServed).toBe(true);
      expect(namesOf(snapshot, 'Job')).toEqual(jobNames);
    });
  });
});

describe('ApiDiscovery', () => {
  beforeAll(() =>
    rig.lab.apply(definition('Thing', 'things.example', ['v1', 'v2'])),
  );

  it.each([
    [
      undefined,
      {
        state: 'served',
        served: { apiVersion: 'things.example/v2', plural: 'things' },
      },
    ],
    [
      ['v3', 'v1', 'v2'],
      { state: 'served', served: { apiVersion: 'things.example/v1' } },
    ],
    [
      ['v3'],
      {
        state: 'not-read',
        reason: expect.stringContaining(
          'things.example/v2, which is not supported',
        ),
      },
    ],
  ])('chooses among the versions %j', async (versions, location) => {
    await eventually(async () => {
      const discovery = await ApiDiscovery.fetch(await rig.connect(), {
        timeoutMs: 10_000,
      });
      expect(
        await discovery.locate({
          group: 'things.example',
          kind: 'Thing',
          versions,
        }),
      ).toMatchObject(location);
    });
  });
});

describe('requestJson', () => {
  it('writes, and carries the status of a refusal', async () => {
    const connection = await rig.connect();
    const create = {
      method: 'POST',
      path: '/api/v1/namespaces/default/configmaps',
      body: { metadata: { name: 'note' }, data: { text: 'größer' } },
    };
    await expect(requestJson(connection, create)).resolves.toMatchObject({
      data: { text: 'größer' },
    });
    await expect(requestJson(connection, create)).rejects.toMatchObject({
      name: 'ClusterRequestError',
      status: 409,
    });
  });

  it('does not repeat a throttled write', async () => {
    rig.proxy.fault = exchange =>
      answer(exchange, 429, 'Slow down', { 'Retry-After': '2' });
    await expect(
      requestJson(await rig.connect(), {
        method: 'DELETE',
        path: '/api/v1/namespaces/default/configmaps/note',
      }),
    ).rejects.toMatchObject({ status: 429, retryAfterMs: 2000 });
    expect(rig.proxy.exchanges).toHaveLength(1);
  });
});
