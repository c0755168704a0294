import { migratedDatabase } from '../../__testUtils__/databases';
import { CLUSTER, component, ID } from '../../__testUtils__/fixtures';
import {
  deploymentWith,
  MINUTE,
  podStatuses,
} from '../../__testUtils__/manifestsAt';
import { startScans } from '../../__testUtils__/startScans';
import { syncEntities } from '../../__testUtils__/storeScan';

jest.setTimeout(60_000);

let db;
let scans;

afterEach(async () => {
  await scans.stop();
  jest.restoreAllMocks();
  await db.destroy();
});

/** `cart` runs in `eu`, and crashes in `us`. */
async function start(entities, config = {}) {
  const born = Date.now() - 600 * MINUTE;
  const app = behaves =>
    deploymentWith('cart/api', born, [
      { born, node: 'node-1', status: podStatuses[behaves](born, Date.now()) },
    ]);
  db = await migratedDatabase('SQLITE_3');
  const contents = { eu: app('runs'), us: app('crashes') };
  scans = await startScans(db, { contents, entities, config });
  await scans.pass(3, 'eu', 'us');
}

it('does not call an incident resolved when its entity leaves the cluster', async () => {
  const cartIn = (...names) => ({
    ...component('cart', { [ID]: 'cart' }),
    relations: names.map(name => ({
      type: 'dependsOn',
      targetRef: `resource:default/${name}`,
    })),
  });
  const entities = [cartIn('eu', 'us')];
  await start(entities, {
    kubernetes: { serviceLocatorMethod: { type: 'catalogRelation' } },
  });
  expect((await scans.health('cart')).health).toBe('degraded');

  entities[0] = cartIn('eu');
  await syncEntities(db, entities, scans.settings);
  await scans.pass(5, 'eu', 'us');
  expect(await scans.health('cart')).toMatchObject({
    health: 'healthy',
    clusters: [{ name: 'eu' }],
    elsewhere: [{ cluster: 'us' }],
  });
  expect(await scans.history('cart')).toMatchObject([
    { cluster: 'us', ending: 'untracked' },
  ]);
  expect(scans.events.map(({ type }) => type)).not.toContain(
    'incident.resolved',
  );
});

it('leaves the objects in another cluster to the entity that stands for them there', async () => {
  const pinned = cluster =>
    component(`cart-${cluster}`, { [ID]: 'cart', [CLUSTER]: cluster });
  const entities = [pinned('eu'), pinned('us')];
  await start(entities);
  expect((await scans.health('cart-eu')).elsewhere).toBeUndefined();

  entities.pop();
  await syncEntities(db, entities);
  await scans.scan('us');
  expect((await scans.health('cart-eu')).elsewhere).toMatchObject([
    { cluster: 'us' },
  ]);
});
