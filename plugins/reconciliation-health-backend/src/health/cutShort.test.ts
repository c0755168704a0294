import { finding, report } from '../__testUtils__/fixtures';
import { cutAutoscalers, cutShort } from './cutShort';

const many = (length, make) =>
  Array.from({ length }, (_, index) => make(index));

it('leaves out the mildest findings and the releases that are well, and counts them', () => {
  const {
    findings,
    findingsOmitted,
    clusters: [cluster],
  } = cutShort({
    findings: many(503, index => finding(`f${index}`)),
    clusters: [
      report('degraded', {
        omitted: { jobs: 7 },
        releases: [
          ...many(201, () => ({ state: 'ready' })),
          { state: 'failed' },
        ],
      }),
    ],
  });
  expect([findings.length, findings[0].id, findingsOmitted]).toEqual([
    500,
    'f0',
    3,
  ]);
  expect([
    cluster.releases.length,
    cluster.releases[0],
    cluster.omitted,
  ]).toEqual([200, { state: 'failed' }, { jobs: 7, releases: 2 }]);
});

it('changes nothing in an answer of the usual size', () => {
  const health = { findings: [finding('f')], clusters: [report('degraded')] };
  expect(cutShort(health)).toEqual(health);
});

it('keeps the autoscaler that scaled last', () => {
  const calm = many(200, () => ({ history: [{ at: '2030-01-02', to: 1 }] }));
  const moved = { history: [{ at: '2030-01-01', from: 1, to: 2 }] };
  const { items, omitted } = cutAutoscalers([...calm, moved]);
  expect([items.length, items[0], omitted]).toEqual([200, moved, 1]);
});
