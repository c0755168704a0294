import { mockCredentials } from '@backstage/backend-test-utils';
import { databases } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import { startBackend } from '../__testUtils__/startBackend';

jest.setTimeout(60_000);

const plan = {
  entityRef: 'component:default/shop',
  cluster: 'prod',
  action: 'purge-job',
};
const list = '/entities/component/default/shop/operations';

let backend;
beforeAll(async () => {
  backend = await startBackend({
    db: await databases.init('SQLITE_3'),
    entities: [component('shop', { [ID]: 'shop' })],
  });
});
afterAll(() => backend.stop());

it.each([
  ['/plans', plan, 403, /Actions are off/],
  ['/plans', { ...plan, entityRef: undefined }, 400, /needs an entityRef/],
  [
    '/plans',
    { ...plan, entityRef: 'component:default/../shop' },
    400,
    /entityRef/,
  ],
  ['/plans', { ...plan, action: 'drop-everything' }, 400, /action/],
  ['/plans', { ...plan, asker: { isAdmin: true } }, 400, /additional/],
  [
    '/plans',
    { ...plan, target: { kind: 'Job', namespace: 'a/b', name: 'j' } },
    400,
    /namespace/,
  ],
  ['/operations', { planId: 'unknown' }, 400, /confirmation/],
  [
    '/operations',
    { planId: 'unknown', confirmation: 'shop' },
    404,
    /no open plan/,
  ],
  ['/operations/unknown/cancel', {}, 404, /No operation/],
  ['/operations/a%00b', undefined, 400, /id/],
  [`${list}?limit=101`, undefined, 400, /limit/],
  [`${list}?limit=1&cursor=unknown`, undefined, 200, /"items":\[\]/],
])('answers %s %j with %i', async (path, body, status, words) => {
  const response = await fetch(
    `${await backend.getBaseUrl('reconciliation-health')}${path}`,
    {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: mockCredentials.user.header(),
        'content-type': 'application/json',
      },
      body: body && JSON.stringify(body),
    },
  );
  const answer = await response.json();
  expect([
    response.status,
    answer.error?.message ?? JSON.stringify(answer),
  ]).toEqual([status, expect.stringMatching(words)]);
});
