import { singleReplicaRule } from './singleReplicaRule';

it.each([
  ['critical', 1, 'example.single-replica'],
  ['critical', 2, undefined],
  ['critical', 0, undefined],
  [undefined, 1, undefined],
])('tier %s with %d replicas gives %s', (tier, replicas, code) => {
  const deployment = {
    name: 'web',
    labels: { 'example.com/tier': tier },
    spec: { replicas },
  };
  expect(singleReplicaRule.check(deployment)?.code).toBe(code);
});
