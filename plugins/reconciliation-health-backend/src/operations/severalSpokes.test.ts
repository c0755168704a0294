import {
  application,
  claim,
  cronJob,
  deployment,
  newCluster,
  ofShop,
  ofTeamA,
} from '../__testUtils__/memoryCluster/manifests';
import { annotated } from '../__testUtils__/memoryCluster/objects';
import { letPass } from '../__testUtils__/memoryCluster/virtualTime';
import { MemoryBackend, useMemoryBackend } from './__testUtils__/MemoryBackend';

useMemoryBackend();
jest.setTimeout(300_000);

const HUB = 'memory';
const members = [
  ['apps', deployment('web', ['data'], ofShop)],
  ['', claim('data', ofShop)],
  ['batch', cronJob('nightly', ['data'], ofShop)],
];
const active = { members: 3, namespace: true, application: 'syncs' };
const deleted = { members: 0, namespace: true, application: 'paused' };
const finalized = { members: 0, namespace: false, application: 'gone' };

/** The two spokes have the same names and, like two restores of one backup, the same UIDs. */
async function startHub() {
  const hub = newCluster();
  const spokes = { east: newCluster(), west: newCluster() };
  for (const [name, spoke] of Object.entries(spokes)) {
    const resources = members.map(([group, member]) => {
      const { kind, metadata } = member;
      const id = `${name}:${group}/${kind}:shop/${metadata.name}`;
      spoke.create(member, annotated({ 'argocd.argoproj.io/tracking-id': id }));
      return {
        group,
        kind,
        namespace: 'shop',
        name: metadata.name,
        status: 'Synced',
      };
    });
    letPass(spoke);
    const root = application(name, ofShop, ofTeamA, { status: { resources } });
    root.metadata.finalizers = [];
    root.spec.destination = { name, namespace: 'shop' };
    hub.create(root);
  }
  const backend = await MemoryBackend.start(hub);
  backend.addSpokes(spokes);

  async function start(action, cluster) {
    const plan = await backend.plan(action, undefined, undefined, cluster);
    expect(plan.blockers).toEqual([]);
    await backend.confirm(plan);
  }
  async function run(action, cluster) {
    await start(action, cluster);
    const { state, outcome } = await backend.run();
    expect(`${state}: ${outcome}`).toMatch(/^succeeded/);
  }
  const standing = () =>
    Object.entries(spokes).map(([name, spoke]) => {
      const root = hub.get(`Application/argocd/${name}`);
      const sync = root?.spec.syncPolicy.automated ? 'syncs' : 'paused';
      expect([spoke.freedUnretained, spoke.destroyed]).toEqual([[], []]);
      return {
        members: members.flatMap(([, { kind }]) => spoke.list(kind)).length,
        namespace: spoke.get('Namespace/shop') !== undefined,
        application: root ? sync : 'gone',
      };
    });
  return { backend, hub, spokes, start, run, standing };
}

it('removes both from the hub through a crash at each write, and finalizes one spoke at a time', async () => {
  const { backend, hub, run, standing } = await startHub();
  backend.onMoment = ({ at, write }) =>
    at === 'sent' && !write.endsWith('/events') && backend.crash();
  await run('decommission', HUB);
  expect(standing()).toEqual([deleted, deleted]);

  await run('finalize', 'east');
  expect(standing()).toEqual([finalized, deleted]);
  await run('finalize', HUB);
  expect(standing()).toEqual([finalized, finalized]);
  expect(hub.get('Namespace/shop')).toBeDefined();
});

it('leaves the other spoke alone, also after a cancelled decommission of both', async () => {
  const { backend, spokes, start, run, standing } = await startHub();
  const suspended = () =>
    Object.values(spokes).map(one => !!one.list('CronJob')[0].spec.suspend);
  await start('decommission', HUB);
  backend.onMoment = () => suspended().every(Boolean) && backend.cancel();
  expect((await backend.run()).state).toBe('cancelled');
  expect(suspended()).toEqual([false, false]);
  expect(standing()).toEqual([active, active]);

  backend.onMoment = () => {};
  await run('decommission', 'east');
  expect(standing()).toEqual([deleted, active]);
  await run('finalize', 'east');
  expect(standing()).toEqual([finalized, active]);
});

it('does not read the other spoke again before each write', async () => {
  const { backend, spokes, start } = await startHub();
  const list = jest.spyOn(spokes.west, 'list');
  await start('decommission', 'east');
  expect(list).toHaveBeenCalled();

  spokes.west.settle = () => {};
  list.mockClear();
  const listsAtDeletes: number[] = [];
  backend.onMoment = ({ at, write }) =>
    at === 'sending' &&
    write.startsWith('DELETE') &&
    listsAtDeletes.push(list.mock.calls.length);
  expect((await backend.run()).state).toBe('succeeded');
  expect(listsAtDeletes).toEqual([0, 0, 0]);
});

it('lets the two spokes be decommissioned at once, and the hub not beside them', async () => {
  const { start } = await startHub();
  await start('decommission', 'east');
  await expect(start('decommission', HUB)).rejects.toThrow('Another operation');
  await expect(start('decommission', 'west')).resolves.toBeUndefined();
});

it.each([
  [
    'hub',
    'patch applications',
    /`memory` lacks `patch` on `applications.argoproj.io` in namespace `argocd`/,
  ],
  [
    'west',
    'patch cronjobs',
    /`west` lacks `patch` on `cronjobs.batch` in namespace `shop`/,
  ],
])(
  'is blocked before any write where only the %s refuses to %s',
  async (name, revoked, said) => {
    const { backend, hub, spokes } = await startHub();
    Object.assign(backend, { revoked, revokedIn: spokes[name] ?? hub });
    const { blockers, steps } = await backend.plan('decommission');
    expect(blockers).toEqual([
      { code: 'missing-access', message: expect.stringMatching(said) },
    ]);
    expect([steps, backend.writes]).toEqual([[], []]);
  },
);
