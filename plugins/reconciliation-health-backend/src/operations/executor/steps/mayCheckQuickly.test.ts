import { mayCheckQuickly } from './mayCheckQuickly';

const web = { group: 'apps', kind: 'Deployment', name: 'web' };
const release = {
  group: 'helm.toolkit.fluxcd.io',
  kind: 'HelmRelease',
  name: 'web',
};
const database = { group: 'example.com', kind: 'Database', name: 'web' };
const gone = (...refs) => ({ type: 'gone', refs });
const sweptAgo = seconds => ({
  at: new Date(Date.now() - seconds * 1000).toISOString(),
  kindCount: 300,
  customKinds: [],
});

it.each([
  [true, 'our own deletes', gone(web), {}],
  [true, 'nothing to come back', { type: 'stays-gone', refs: [web] }, {}],
  [false, 'what Flux uninstalls', gone(web, release), {}],
  [false, 'what an operator removes', gone(database), {}],
  [false, 'a Job', { type: 'job-ended' }, {}],
  [false, 'what others delete', gone(web), { isPastReturn: false }],
  [false, 'deletes, without a sweep', gone(web), { sweep: undefined }],
  [false, 'deletes, long after a sweep', gone(web), { sweep: sweptAgo(31) }],
])('is %s while waiting for %s', (expected, _, until, run) => {
  expect(
    mayCheckQuickly(
      { verb: 'wait', ref: web, until },
      { isPastReturn: true, sweep: sweptAgo(0), ...run },
    ),
  ).toBe(expected);
});
