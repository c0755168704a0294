import { ClusterShare } from './ClusterShare';

function fleet(clusterCount) {
  const clusters = Array.from({ length: clusterCount }, (_, i) => `c${i}`);
  const replicas = [];
  let now = 0;
  return {
    replicas,
    add: (wanted = clusters) =>
      replicas.push({ share: new ClusterShare(), wanted, own: [] }),
    /** Gives how often a cluster was given up. */
    run(ticks) {
      let moves = 0;
      for (let tick = 0; tick < ticks; tick++, now += 2000) {
        for (const replica of replicas) {
          const { share, wanted, own } = replica;
          const held = replicas.flatMap(one => one.own);
          const { take, leave } = share.next({
            wanted,
            own,
            free: wanted.filter(cluster => !held.includes(cluster)),
            replicas: replicas.length,
            now,
          });
          replica.own = [...own, ...take].filter(one => one !== leave);
          if (leave) moves++;
        }
      }
      return moves;
    },
    counts: () => replicas.map(({ own }) => own.length),
  };
}

it.each([
  [1, [1, 0, 0]],
  [6, [2, 2, 2]],
  [100, [34, 34, 32]],
])('spreads %i clusters as replicas come, and then rests', (count, spread) => {
  const { add, run, counts, replicas } = fleet(count);
  for (const _ of spread) {
    add();
    run(100);
  }
  expect(counts()).toEqual(spread);
  expect(run(1000)).toBe(0);

  replicas.shift();
  run(1);
  expect(counts().reduce((a, b) => a + b)).toBe(count);
});

it('scans what no other replica can, without giving it up over and over', () => {
  const { add, run, counts } = fleet(4);
  add();
  add([]);
  run(20);
  expect(counts()).toEqual([4, 0]);
  expect(run(200)).toBe(0);
});
