import { mockServices } from '@backstage/backend-test-utils';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { migratedDatabase } from '../__testUtils__/databases';
import { component, ID, SELECTOR } from '../__testUtils__/fixtures';
import { CatalogSync } from './CatalogSync';
import { EntityStore } from './EntityStore';
import { scheduleCatalogSync } from './scheduleCatalogSync';

const settings = { kubernetes: {} };

afterEach(() => jest.restoreAllMocks());

it('copies every page, and removes entities only after a whole listing of a warm catalog', async () => {
  const db = await migratedDatabase('SQLITE_3');
  const scheduler = mockServices.scheduler.mock();
  const catalog = {};
  await scheduleCatalogSync({
    auth: mockServices.auth(),
    catalog,
    db,
    logger: mockServices.logger.mock(),
    scheduler,
    onChange() {},
    settings,
  });
  async function countAfterListing(
    entities,
    { failsAfterOnePage = false } = {},
  ) {
    catalog.queryEntities = async request => {
      if (failsAfterOnePage && request.cursor) throw new Error('down');
      return catalogServiceMock({ entities }).queryEntities(request);
    };
    await scheduler.scheduleTask.mock.calls[0][0].fn();
    return (await new EntityStore(db).list()).length;
  }
  const many = Array.from({ length: 1100 }, (_, i) =>
    component(`c${i}`, { [ID]: `c${i}` }),
  );
  const others = [
    component('bad', { [SELECTOR]: 'a in (' }),
    component('plain', {}),
  ];

  expect(await countAfterListing([...others, ...many])).toBe(1100);
  expect(await countAfterListing([])).toBe(1100);
  jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
  expect(await countAfterListing(many, { failsAfterOnePage: true })).toBe(1100);
  expect(await countAfterListing(many.slice(0, 3))).toBe(3);
}, 30_000);

it('takes a new entity in between two listings, and otherwise only counts', async () => {
  const db = await migratedDatabase('SQLITE_3');
  const entities = [];
  const arrive = name => {
    const entity = component(name, { [ID]: name });
    entities.push({ ...entity, metadata: { ...entity.metadata, uid: name } });
  };
  const listed = [];
  const catalog = {
    getEntityFacets: request =>
      catalogServiceMock({ entities }).getEntityFacets(request),
    async queryEntities(request) {
      const { items, totalItems } = await catalogServiceMock({
        entities,
      }).queryEntities({ filter: request.filter });
      if (request.limit > 0)
        listed.push(...items.map(one => one.metadata.name));
      return { items, totalItems, pageInfo: {} };
    },
  };
  const onChange = jest.fn();
  const sync = new CatalogSync({
    auth: mockServices.auth(),
    catalog,
    db,
    onChange,
    settings,
  });
  arrive('old');
  await sync.syncAll();
  await sync.syncNew();
  expect([listed, onChange.mock.calls.length]).toEqual([['old'], 1]);

  arrive('new');
  await sync.syncNew();
  expect([listed, onChange.mock.calls.length]).toEqual([['old', 'new'], 2]);
  expect(await new EntityStore(db).list()).toHaveLength(2);
});
