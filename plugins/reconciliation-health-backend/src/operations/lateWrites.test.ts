import { ClusterClient } from 'backstage-plugin-reconciliation-health-node';
import { connectTo } from '../__testUtils__/memoryCluster/connectTo';
import {
  claim,
  cronJob,
  deployment,
  job,
  newCluster,
  ofShop,
  teardown,
} from '../__testUtils__/memoryCluster/manifests';
import { manifest } from '../__testUtils__/memoryCluster/objects';
import { letPass } from '../__testUtils__/memoryCluster/virtualTime';
import { dataIn, stateOfData } from './__testUtils__/leftBehind';
import { MemoryBackend, useMemoryBackend } from './__testUtils__/MemoryBackend';
import { resolveDoubt } from './executor/run/resolveDoubt';

const REPORT = 'CronJob/shop/report';
const PAUSE = /^PATCH .*\/cronjobs\/report$/;
const web = () => [
  deployment('web', [], ofShop),
  cronJob('report', [], ofShop),
];

useMemoryBackend();

async function start(action, objects) {
  const backend = await MemoryBackend.start(newCluster());
  const [first] = objects.map(object => backend.cluster.create(object));
  letPass(backend.cluster, 600);
  const plan = await backend.plan(
    action,
    action === 'decommission' ? undefined : first,
  );
  expect(plan.blockers).toEqual([]);
  await backend.confirm(plan);
  return backend;
}

/** Runs each `act` once, in this order, as the next write that matches is being sent. */
function atWrites(backend, ...script) {
  backend.onMoment = async ({ at, write }) => {
    if (at === 'sending' && script[0]?.[0].test(write))
      await script.shift()[1](write);
  };
  return script;
}

const timeOut = (backend, landsAfterMs) => () => {
  backend.nextWriteDelayMs = landsAfterMs;
};

describe('while the way back waits for a write that got no answer', () => {
  /** Cancels as the write times out, and gives how long it then took for `holds` to hold. */
  async function secondsUntil(backend, write, landsAfterMs, holds) {
    let cancelledAt;
    let heldAt;
    atWrites(backend, [
      write,
      () => {
        backend.nextWriteDelayMs = landsAfterMs;
        cancelledAt = Date.now();
        return backend.cancel();
      },
    ]);
    const { state } = await backend.run((_, cluster) => {
      if (cancelledAt && holds(cluster)) heldAt ??= Date.now();
    });
    expect(state).toBe('cancelled');
    expect(Date.now() - cancelledAt).toBeGreaterThan(60_000);
    return (heldAt - cancelledAt) / 1000;
  }

  it('a volume that has been freed is reserved', async () => {
    const backend = await start('decommission', [
      claim('data', ofShop),
      claim('files', ofShop),
    ]);
    const isReserved = cluster =>
      dataIn(cluster).some(one => stateOfData(cluster, one) === 'reserved');
    expect(
      await secondsUntil(backend, /^DELETE .*\/files$/, Infinity, isReserved),
    ).toBeLessThan(10);
  });

  it('a teardown Job that it has created is purged', async () => {
    const backend = await start('decommission', [
      ...web(),
      teardown('teardown', [], ofShop),
    ]);
    const isPurged = cluster =>
      cluster.jobRuns.length > 0 && cluster.list('Job').length === 0;
    expect(
      await secondsUntil(backend, /^POST .*\/jobs$/, 1000, isPurged),
    ).toBeLessThan(15);
  });
});

describe('a pause that timed out', () => {
  it('is undone when it arrives while its retry is being checked', async () => {
    const backend = await start('decommission', web());
    const { patch } = ClusterClient.prototype;
    let looksLeft = Infinity;
    // The retry looks twice whether the first attempt has landed, each time with a patch that is never sent.
    const spy = jest
      .spyOn(ClusterClient.prototype, 'patch')
      .mockImplementation(function look(ref, operations) {
        return patch.call(this, ref, operations).finally(() => {
          if (operations.at(-1).path === '/kind' && --looksLeft === 0)
            backend.cluster.update(backend.cluster.get(REPORT), {
              spec: { suspend: true },
            });
        });
      });
    atWrites(
      backend,
      // Its mark comes first.
      [PAUSE, () => {}],
      [
        PAUSE,
        () => {
          looksLeft = 2;
          backend.nextWriteDelayMs = Infinity;
        },
      ],
      [/^DELETE .*\/deployments\/web$/, () => backend.cancel()],
    );
    const { state } = await backend.run().finally(() => spy.mockRestore());
    expect([state, looksLeft <= 0]).toEqual(['cancelled', true]);
    expect(backend.cluster.get(REPORT).spec.suspend).toBeFalsy();
  });

  it('is undone when it arrives after its retry, and after the first delete', async () => {
    const backend = await start('decommission', web());
    const left = atWrites(
      backend,
      [PAUSE, timeOut(backend, 50_000)],
      [/^DELETE .*\/deployments\/web$/, () => backend.cancel()],
    );
    const { state } = await backend.run();
    letPass(backend.cluster);
    expect([state, left]).toEqual(['cancelled', []]);
    expect(backend.cluster.get(REPORT).spec.suspend).toBeFalsy();
  });

  it.each([
    [30, 'applied'],
    [90, 'unsent'],
  ])(
    'and had not arrived after %i seconds counts as %s when the same change is seen later',
    async (seconds, write) => {
      const cluster = newCluster();
      const report = cluster.create(cronJob('report', []));
      const client = new ClusterClient(connectTo(cluster));
      const step = {
        verb: 'patch',
        ref: { group: 'batch', kind: 'CronJob', ...report.metadata },
        patch: [{ op: 'add', path: '/spec/suspend', value: true }],
        progress: {
          write: 'in-doubt',
          mayLandUntil: new Date(Date.now() + 60_000).toISOString(),
        },
      };
      letPass(cluster, seconds);
      await resolveDoubt(client, step);
      cluster.update(cluster.get(REPORT), { spec: { suspend: true } });
      await resolveDoubt(client, step);
      expect(step.progress.write).toBe(write);
    },
  );
});

it('undoes a repair that arrives after the cancellation', async () => {
  const backend = await start('decommission', [
    manifest('DataBox', 'box', ofShop, { spec: {} }),
  ]);
  const { cluster } = backend;
  await backend.run();
  await backend.confirm(await backend.plan('finalize'));
  const [store] = dataIn(cluster.copy());
  let patches = 0;
  backend.onMoment = async ({ at, write }) => {
    if (!/^PATCH .*datastores/.test(write)) return;
    if (at === 'sent' && patches === 1)
      cluster.update(cluster.find(store), { spec: store.spec });
    if (at === 'sending' && ++patches === 2) {
      backend.nextWriteDelayMs = 50_000;
      await backend.cancel();
    }
  };
  await backend.run();
  letPass(cluster);
  expect(patches).toBeGreaterThan(1);
  expect(stateOfData(cluster, store)).toBe('reserved');
});

it('tells of a delete that arrived after its retry was refused', async () => {
  const backend = await start('purge-job', [job('train', [], ofShop)]);
  atWrites(
    backend,
    [/^DELETE/, timeOut(backend, 50_000)],
    [/^DELETE/, write => backend.forbidden.add(write)],
  );
  const { state, outcome } = await backend.run();
  expect(backend.cluster.list('Job')).toEqual([]);
  expect(state).toBe('failed');
  expect(outcome).toContain('took effect after all on: `Job/shop/train`');
});
