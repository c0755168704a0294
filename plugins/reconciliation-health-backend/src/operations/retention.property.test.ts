import fc from 'fast-check';
import type { MemoryCluster } from '../__testUtils__/memoryCluster/MemoryCluster';
import {
  annotationOf,
  isTerminating,
  keyOf,
} from '../__testUtils__/memoryCluster/objects';
import { letPass } from '../__testUtils__/memoryCluster/virtualTime';
import { MemoryBackend, useMemoryBackend } from './__testUtils__/MemoryBackend';
import { clusterOf, clusterShape } from './__testUtils__/randomClusters';
import { leaveGitWhenAsked } from './__testUtils__/scenarios';

/** Time for every retry and timeout of Flux. */
const AFTERMATH_SECONDS = 3600;

/** The claims that each action must be seen to free, by their names in `randomClusters`. */
const MUST_FREE = {
  decommission: ['data', 'disk-db-0', 'of-hook', 'second', 'vault'],
  'purge-job': ['scratch', 'second', 'extra'],
  'release-claim': ['scratch', 'second', 'extra'],
  'retry-release': ['data', 'disk-db-0', 'hook', 'of-hook', 'vault'],
  'uninstall-release': [
    'data',
    'disk-db-0',
    'of-hook',
    'sibling-data',
    'sibling-disk',
    'vault',
  ],
};
const MUST_REACH = Object.entries(MUST_FREE).flatMap(([action, claims]) => [
  `${action} is blocked by protection`,
  ...claims.map(claim => `${action} frees ${claim}`),
]);

useMemoryBackend();

function requestsFor(cluster: MemoryCluster): [string, any?][] {
  const each = (keys: string[], ...actions: string[]) =>
    keys.flatMap(key =>
      cluster.get(key)
        ? actions.map((action): [string, any] => [action, cluster.get(key)])
        : [],
    );
  return [
    ['decommission'],
    ...each(['HelmRelease/shop/shop'], 'retry-release', 'uninstall-release'),
    ...each(
      ['Job/shop/train', 'Job/shop/backup', 'Job/shop/hook'],
      'purge-job',
      'rerun-job',
    ),
    ...each(
      cluster.list('PersistentVolumeClaim').filter(isTerminating).map(keyOf),
      'release-claim',
    ),
  ];
}

/** The oracle: it compares two states of the cluster, and reads nothing that the planner said. */
function lossesBetween(before: MemoryCluster, after: MemoryCluster): string[] {
  const isProtected = object =>
    [object, before.get(`Namespace/${object.metadata.namespace}`)].some(
      one => one && annotationOf(one, 'reconciliation-health/protect'),
    );
  const goes = object =>
    !after.find(object) ||
    (isTerminating(after.find(object)) && !isTerminating(object));
  const lost = [...after.freedUnretained, ...after.destroyed];
  return [
    ...before
      .list('PersistentVolume')
      .filter(volume => lost.includes(keyOf(volume)))
      .map(
        ({ spec }) =>
          `the volume of ${keyOf(spec.claimRef)} was freed unretained`,
      ),
    ...before
      .list()
      .filter(isProtected)
      .filter(goes)
      .map(object => `the protected ${keyOf(object)} went`),
  ];
}

/** Gives the codes of what blocked it. */
async function attempt(
  backend: MemoryBackend,
  action: string,
  target?,
): Promise<string[]> {
  let plan;
  try {
    plan = await backend.plan(action, target);
  } catch (error) {
    if (error.name === 'NotAllowedError') return ['refused'];
    throw error;
  }
  if (plan.blockers.length > 0) return plan.blockers.map(({ code }) => code);
  await backend.confirm(plan);
  const { state } = await backend.run(leaveGitWhenAsked);
  expect({ action, state }).not.toEqual({ action, state: 'running' });
  if (action === 'decommission' && state === 'succeeded')
    await attempt(backend, 'finalize');
  letPass(backend.cluster, AFTERMATH_SECONDS);
  return [];
}

describe('over random clusters whose controllers do all that they may', () => {
  it('no action frees a volume before it is retained, or takes a protected object', async () => {
    const reached = new Set<string>();
    await fc.assert(
      fc.asyncProperty(clusterShape, async shape => {
        const before = clusterOf(shape);
        const restart = await (await MemoryBackend.start(before)).freeze();
        const idle = (await restart()).cluster;
        letPass(idle, AFTERMATH_SECONDS);
        expect(lossesBetween(before, idle)).toEqual([]);

        for (const [action, target] of requestsFor(before)) {
          const backend = await restart();
          const blockers = await attempt(backend, action, target);
          expect({
            action,
            losses: lossesBetween(before, backend.cluster),
          }).toEqual({ action, losses: [] });
          if (blockers.includes('protected'))
            reached.add(`${action} is blocked by protection`);
          for (const claim of before.list('PersistentVolumeClaim'))
            if (!backend.cluster.find(claim))
              reached.add(`${action} frees ${claim.metadata.name}`);
        }
      }),
      { seed: 20300305, numRuns: 60 },
    );
    expect(MUST_REACH.filter(branch => !reached.has(branch))).toEqual([]);
  }, 120_000);
});
