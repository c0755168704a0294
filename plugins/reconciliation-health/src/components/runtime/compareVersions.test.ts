import { ref } from '../../__testUtils__/answers';
import { compareVersions } from './compareVersions';

const object = (kind, name, facts, place = {}) => ({
  ref: { ...ref(kind, name), ...place },
  health: 'healthy',
  ...facts,
});
const clusters = (east, west) => [
  { name: 'east', objects: east, omitted: 0 },
  { name: 'west', objects: west, omitted: 0 },
];
const running = (name, image, place?) =>
  object('Deployment', name, { images: [image] }, place);

it('compares by kind and name, whatever the namespace, and puts what differs first', () => {
  expect(
    compareVersions(
      clusters(
        [
          running('api', 'api:1'),
          running('web', 'web:1'),
          object('Pod', 'web-1', { images: ['web:1'] }),
        ],
        [
          running('api', 'api:1', { namespace: 'live' }),
          running('web', 'web:2'),
          object('HelmRelease', 'db', { chart: 'postgres 1.2.0' }),
        ],
      ),
    ),
  ).toEqual([
    { name: 'Deployment web', versions: [['web:1'], ['web:2']], differs: true },
    {
      name: 'Deployment api',
      versions: [['api:1'], ['api:1']],
      differs: false,
    },
    {
      name: 'HelmRelease db',
      versions: [[], ['postgres 1.2.0']],
      differs: false,
    },
  ]);
});

it('puts a root on a hub under the cluster that it deploys to', () => {
  const commit = { id: '0123456789'.repeat(4) };
  const root = place =>
    object('Application', 'shop', { commit }, { uid: 'a', ...place });
  expect(
    compareVersions(clusters([root({})], [root({ cluster: 'east' })])),
  ).toMatchObject([{ versions: [[], ['0123456']] }]);
});
