import { sweepOf } from './Sweep';

const cluster = (kinds, gaps = []) => ({
  objects: kinds,
  coverage: kinds,
  surveys: new Map([['shop', gaps]]),
});
const pod = { group: '', kind: 'Pod' };
const report = { group: 'new.example', kind: 'Report' };
const gap = { kind: 'Report', reason: 'Not allowed.' };

it('names the custom kinds that any cluster has an object of', () => {
  expect(
    sweepOf({ ...cluster([pod]), others: [cluster([pod, report])] }),
  ).toMatchObject({ kindCount: 3, customKinds: ['new.example/Report'] });
});

it.each([
  ['its own cluster', cluster([pod], [gap])],
  ['another', { ...cluster([pod]), others: [cluster([pod], [gap])] }],
])('takes no kind for empty where one was not read in %s', (_, snapshot) => {
  expect(sweepOf(snapshot)).toBeUndefined();
});
