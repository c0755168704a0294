import { decommissionsIn } from './decommissionsIn';

/** `decommission hub+east failed`, oldest first. The id is its place. */
function historyOf(lines) {
  return lines
    .map((line, id) => {
      const [action, clusters, state = 'succeeded'] = line.split(' ');
      const [cluster, ...otherClusters] = clusters.split('+');
      return { id, action, cluster, otherClusters, state };
    })
    .reverse();
}

it.each([
  [['decommission east'], { east: [0], west: [] }],
  [['decommission east', 'finalize east'], { east: [0, 1] }],
  [['decommission east', 'finalize east failed'], { east: [0] }],
  [['decommission east', 'decommission east failed'], { east: [1] }],
  [['decommission east', 'finalize east', 'decommission east'], { east: [2] }],
  [
    ['decommission east', 'decommission east', 'finalize east'],
    { east: [1, 2] },
  ],
  [['decommission hub+east'], { hub: [0], east: [0], west: [] }],
  [
    ['decommission hub+east', 'finalize east+hub'],
    { hub: [0, 1], east: [0, 1] },
  ],
  [
    ['decommission east+hub', 'finalize hub+east'],
    { hub: [0, 1], east: [0, 1] },
  ],
  [
    [
      'decommission east+hub cancelled',
      'decommission hub+east',
      'finalize hub+east',
    ],
    { hub: [1, 2], east: [1, 2] },
  ],
  [
    ['decommission hub+east+west', 'finalize east+hub'],
    { hub: [0], east: [0, 1], west: [0] },
  ],
  [
    ['decommission hub+east+west', 'finalize east+hub', 'finalize west+hub'],
    { hub: [0, 2], east: [0, 1], west: [0, 2] },
  ],
  [
    ['decommission east+hub', 'decommission west+hub', 'finalize west+hub'],
    { hub: [0], east: [0], west: [1, 2] },
  ],
  [
    [
      'decommission hub+east+west cancelled',
      'decommission east+hub',
      'finalize east+hub',
    ],
    { hub: [0], east: [1, 2], west: [0] },
  ],
])('after %j, has in force %j', (lines, expected) => {
  const inForce = Object.keys(expected).map(cluster => {
    const [first] = decommissionsIn(historyOf(lines), cluster);
    return [cluster, Object.values(first ?? {}).map(({ id }) => id)];
  });
  expect(Object.fromEntries(inForce)).toEqual(expected);
});
