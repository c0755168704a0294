import {
  answer,
  job as runningJob,
  kinds,
  podScript,
} from 'reconciliation-health-lab';
import { definition } from '../__testUtils__/fixtures';
import { eventually, useWatchedLab } from '../__testUtils__/useWatchedLab';
import { ClusterClient } from './ClusterClient';

const rig = useWatchedLab();
const background = { propagation: 'Background' };
const mark = { op: 'add', path: '/metadata/annotations/a~1b', value: 'yes' };
let connection;
let client;

beforeEach(async () => {
  connection = await rig.connect(rig.lab.token('actor'));
  client = new ClusterClient(connection);
});
afterEach(() => connection.close());

const inLab = name => ({ ...kinds.configMap, namespace: 'default', name });
const refTo = name => ({
  group: '',
  kind: 'ConfigMap',
  namespace: 'default',
  name,
});

async function configMap(name) {
  const [{ metadata }] = await rig.lab.apply({
    ...kinds.configMap,
    metadata: { name, namespace: 'default' },
    data: { colour: 'red' },
  });
  return { ...refTo(name), uid: metadata.uid };
}

async function replace(name) {
  await rig.lab.delete(inLab(name));
  return configMap(name);
}

/** Changes the cluster between the client's read and its first write. */
function raceWith(change) {
  let pending = change;
  return new ClusterClient({
    async request(request) {
      if (request.method === 'PATCH') {
        await pending?.();
        pending = undefined;
      }
      return connection.request(request);
    },
  });
}

describe('get', () => {
  it('gives what exists, and nothing for a missing object or kind', async () => {
    const ref = await configMap('there');
    expect(await client.get(ref)).toMatchObject({ data: { colour: 'red' } });
    const missing = [
      refTo('missing'),
      { ...ref, namespace: 'nowhere' },
      { ...ref, group: 'none.example' },
    ];
    expect(await client.getSlim([ref, ...missing])).toMatchObject([ref]);
  });

  it('encodes a name, and ignores a namespace on a cluster-scoped kind', async () => {
    const role = {
      group: 'rbac.authorization.k8s.io',
      kind: 'ClusterRole',
      namespace: 'default',
      name: 'system:node',
    };
    expect((await client.get(role)).metadata.name).toBe('system:node');
    expect(
      await client.get({ ...role, name: 'system:node?x#y' }),
    ).toBeUndefined();
  });

  it.each([403, 404, 500])(
    'does not take a gateway’s %i for absence',
    async status => {
      const ref = await configMap('hidden');
      rig.proxy.fault = exchange =>
        exchange.resource === 'hidden' && answer(exchange, status, 'no');
      await expect(client.getSlim([ref])).rejects.toMatchObject({ status });
      await expect(client.delete(ref, background)).rejects.toMatchObject({
        status,
      });
    },
  );

  it('notices a kind that comes and goes after discovery', async () => {
    const ref = { ...refTo('one'), group: 'late.example', kind: 'Gadget' };
    expect(await client.get(ref)).toBeUndefined();
    const crd = definition('Gadget', ref.group);
    await rig.lab.apply(crd);
    await eventually(async () => {
      await rig.lab.apply({
        apiVersion: 'late.example/v1',
        kind: 'Gadget',
        metadata: { name: 'one', namespace: 'default' },
      });
      expect(await client.get(ref)).toBeDefined();
    });
    await rig.lab.delete({ ...kinds.crd, name: crd.metadata.name });
    await eventually(async () => {
      expect(
        await rig.lab.get({ ...kinds.crd, name: crd.metadata.name }),
      ).toBeUndefined();
      expect(await client.get(ref)).toBeUndefined();
    });
  });
});

describe('patch', () => {
  it('makes missing parents, and can be repeated even if its own change fails its test', async () => {
    const ref = await configMap('patched');
    const operations = [
      { op: 'test', path: '/data/colour', value: 'red' },
      { op: 'replace', path: '/data/colour', value: 'blue' },
      mark,
    ];
    expect(await client.patch(ref, operations)).toBe('patched');
    const after = await rig.lab.get(inLab('patched'));
    expect(after).toMatchObject({
      data: { colour: 'blue' },
      metadata: { annotations: { 'a/b': 'yes' } },
    });
    expect(await client.patch(ref, operations)).toBe('already');
    expect(await rig.lab.get(inLab('patched'))).toEqual(after);
  });

  it('keeps a parent that somebody makes at the same moment', async () => {
    const ref = await configMap('raced');
    const racing = raceWith(() =>
      rig.lab.patch(inLab('raced'), {
        metadata: { annotations: { theirs: 'kept' } },
      }),
    );
    expect(await racing.patch(ref, [mark])).toBe('patched');
    expect((await rig.lab.get(inLab('raced'))).metadata.annotations).toEqual({
      theirs: 'kept',
      'a/b': 'yes',
    });
  });

  it.each([
    [
      'changed',
      '/data/colour',
      name => rig.lab.patch(inLab(name), { data: { colour: 'green' } }),
    ],
    ['replaced', '/metadata/uid', replace],
    ['gone', '/metadata/uid', name => rig.lab.delete(inLab(name))],
  ])(
    'writes nothing to an object that is %s after the read',
    async (reason, path, change) => {
      const ref = await configMap(reason);
      const operations = [
        { op: 'test', path: '/data/colour', value: 'red' },
        mark,
      ];
      await expect(
        raceWith(() => change(reason)).patch(ref, operations),
      ).rejects.toMatchObject({ name: 'PreconditionFailed', reason, path });
      expect(
        (await rig.lab.get(inLab(reason)))?.metadata.annotations,
      ).toBeUndefined();
    },
  );

  it('reserves a volume, and counts that as done once it is bound again', async () => {
    const claim = { namespace: 'default', name: 'data' };
    const [{ metadata }] = await rig.lab.apply({
      ...kinds.volume,
      metadata: { name: 'reserved' },
      spec: {
        capacity: { storage: '1Gi' },
        accessModes: ['ReadWriteOnce'],
        hostPath: { path: '/data' },
        claimRef: { ...claim, uid: 'old' },
      },
    });
    const ref = {
      group: '',
      kind: 'PersistentVolume',
      name: 'reserved',
      uid: metadata.uid,
    };
    const reserve = () =>
      client.patch(ref, [
        { op: 'test', path: '/spec/claimRef/uid', value: 'old' },
        { op: 'replace', path: '/spec/claimRef', value: claim },
      ]);
    const bind = claimRef =>
      rig.lab.patch(
        { ...kinds.volume, name: 'reserved' },
        { spec: { claimRef } },
      );
    expect(await reserve()).toBe('patched');
    await bind({ uid: 'new' });
    expect(await reserve()).toBe('already');
    await bind({ name: 'another' });
    await expect(reserve()).rejects.toThrow('/spec/claimRef/uid');
  });
});

describe('delete', () => {
  it('can be repeated', async () => {
    const ref = await configMap('deleted');
    expect(await client.delete(ref, background)).toBe('deleted');
    expect(await rig.lab.get(inLab('deleted'))).toBeUndefined();
    expect(await client.delete(ref, background)).toBe('gone');
  });

  it('spares a replacement, a newer version and an object named without its UID', async () => {
    const old = await configMap('spared');
    const ref = await replace('spared');
    await expect(client.delete(old, background)).rejects.toMatchObject({
      reason: 'replaced',
    });
    await expect(
      client.delete(ref, { ...background, resourceVersion: '1' }),
    ).rejects.toMatchObject({ reason: 'changed' });
    await expect(client.delete(refTo('spared'), background)).rejects.toThrow(
      'without its UID',
    );
    expect(await rig.lab.get(inLab('spared'))).toBeDefined();
  });

  it.each(['', '.', '..', 'a/..', '%2e%2e', undefined])(
    'sends nothing for the name or namespace %j',
    async bad => {
      const ref = await configMap('bystander');
      for (const field of ['name', 'namespace']) {
        await expect(
          client.delete({ ...ref, [field]: bad }, background),
        ).rejects.toThrow(`is not a valid ${field}`);
      }
      expect(
        rig.proxy.exchanges.filter(
          ({ url }) => !/^\/(apis|api\/v1)$/.test(url.pathname),
        ),
      ).toEqual([]);
    },
  );
});

it('creates once, and not at all on a dry run', async () => {
  const raw = runningJob('default', 'created');
  expect(await client.create(raw, { dryRun: true })).toBe('created');
  expect(await client.create(raw)).toBe('created');
  expect(await client.create(raw)).toBe('exists');
  await expect(
    client.create({ ...raw, apiVersion: 'batch/v9' }),
  ).rejects.toThrow('not supported');
});

it('gives the end of a log, redacted and within its limits', async () => {
  const log = [
    'first',
    'password=hunter2',
    '-----BEGIN PRIVATE KEY-----',
    'c2VjcmV0',
    '-----END PRIVATE KEY-----',
    'last',
  ].join('\n');
  await rig.lab.apply(
    runningJob('default', 'talker', { annotations: podScript({ log }) }),
  );
  let pod;
  await eventually(async () => {
    const pods = await rig.lab.list({ ...kinds.pod, namespace: 'default' });
    pod = pods.find(({ metadata }) =>
      metadata.name.startsWith('talker'),
    ).metadata;
    expect(await client.logTail(pod, 'talker')).toContain(
      'first\npassword=[redacted]\n[redacted]\nlast',
    );
  });
  expect(await client.logTail(pod, 'talker', { limitBytes: 8 })).toBe('last');
});
