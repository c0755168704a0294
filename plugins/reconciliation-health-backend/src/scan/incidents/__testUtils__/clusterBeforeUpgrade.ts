import { component, ID } from '../../../__testUtils__/fixtures';
import {
  appliedBy,
  deploymentWith,
  jobAt,
  MINUTE,
  nodeAt,
  podStatuses,
  releaseAt,
} from '../../../__testUtils__/manifestsAt';

/*
 * The backend of commit 60cb42e scanned this cluster for an hour from `STARTED`, and `database-60cb42e.jsonl` has each
 * row that it stored. That cannot be made again from today's code, so keep the file, and this cluster, as they are.
 */
export const STARTED = Date.parse('2026-12-25T08:00:00Z');
export const STOPPED = STARTED + 60 * MINUTE;

const named = (name, team) =>
  component(name, { [ID]: name }, `group:default/${team}`);
export const entities = [
  named('storage', 'platform'),
  named('cart', 'team-a'),
  named('search', 'team-b'),
  named('import', 'team-a'),
  named('typo', 'team-a'),
  named('late', 'team-b'),
];

/** The failed Job of `import` was silenced, and `late` failed a minute before the end. */
export function clusterAt(now) {
  const born = STARTED - 120 * MINUTE;
  const { runs, crashes, cannotPull } = podStatuses;
  const release = releaseAt('storage/driver', born, 'stalled', {
    since: born + 5 * MINUTE,
  });
  const nodeLostAt = STARTED + 20 * MINUTE;
  const lateAt = STOPPED - MINUTE;
  return [
    now < nodeLostAt
      ? nodeAt('node-0', born)
      : nodeAt('node-0', nodeLostAt, 'Unknown'),
    nodeAt('node-1', born),
    release,
    ...deploymentWith(
      'storage/driver',
      born,
      [
        {
          born,
          node: 'node-0',
          status: crashes(born, Math.min(now, nodeLostAt)),
        },
        { born, node: 'node-1', status: crashes(born, now) },
      ],
      appliedBy(release),
    ),
    ...['cart/cart', 'search/search'].flatMap(path =>
      deploymentWith(path, born, [{ born, status: runs(born) }]),
    ),
    ...deploymentWith('typo/web', born, [
      { born, node: 'node-1', status: cannotPull(born, now) },
    ]),
    jobAt('import/orders', born, 'Failed', born + MINUTE),
    ...(now < STARTED + 10 * MINUTE
      ? [jobAt('import/fixed', born, 'Failed', born + MINUTE)]
      : []),
    ...(now < lateAt ? [] : [jobAt('late/report', lateAt, 'Failed')]),
  ];
}
