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
const volume = { kind: 'PersistentVolume', name: 'disk' };
const reattach = { cluster: 'prod', action: 'reattach-data', target: volume };
const list = '/entities/component/default/shop/operations';

let backend;
beforeAll(async () => {
  backend = await startBackend({
    db: await databases.init('SQLITE_3'),
    entities: [component('shop', { [ID]: 'shop' })],
  });
});
afterAll(() => backend.stop());

async function ask(path, body) {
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
  return [response.status, answer.error?.message ?? JSON.stringify(answer)];
}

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
  [
    '/plans',
    { ...plan, options: { unregister: true } },
    400,
    /no option unregister/,
  ],
  ['/plans', { ...plan, options: { force: true } }, 400, /additional/],
  [
    '/plans',
    { ...plan, action: 'decommission', target: volume },
    400,
    /no target/,
  ],
  ['/plans', reattach, 403, /Actions are off/],
  ['/plans', { ...reattach, entityRef: plan.entityRef }, 400, /no entityRef/],
  ['/plans', { ...reattach, target: undefined }, 400, /as its target/],
  ['/plans', { ...reattach, options: { namespace: 'a.b' } }, 400, /namespace/],
  ['/plans', { ...reattach, options: { name: 'Models' } }, 400, /name/],
  ['/plans', { ...reattach, options: { name: '{{name}}' } }, 400, /name/],
  ['/retained-data?entityRef=shop', undefined, 400, /entityRef/],
  [
    '/retained-data?entityRef=component:default/shop',
    undefined,
    200,
    /"items":\[\]/,
  ],
  ['/operations?limit=1', undefined, 200, /"items":\[\]/],
  ['/operations', { confirmation: 'shop' }, 400, /planId/],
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
  expect(await ask(path, body)).toEqual([status, expect.stringMatching(words)]);
});

it('refuses a body of 200 kB', async () => {
  expect(await ask('/operations', { planId: 'x'.repeat(200_000) })).toEqual([
    400,
    expect.stringMatching(/too large/),
  ]);
});
