import { databases, migratedDatabase } from '../__testUtils__/databases';
import { ClaimedIdStore } from './ClaimedIdStore';

it.each(databases.eachSupportedId())(
  'tells an entity that left from one that changed, on %s',
  async id => {
    const store = new ClaimedIdStore(await migratedDatabase(id));
    async function departedAt(now, claims) {
      await store.sync(new Map(Object.entries(claims)), {
        now,
        graceMs: 100,
        findExisting: async () => new Set(['re-annotated']),
      });
      return Object.fromEntries(await store.listDeparted());
    }

    await departedAt(0, { a: 'leaves', b: 're-annotated', c: 'renamed' });
    expect(await departedAt(1000, {})).toEqual({});
    expect(await departedAt(1099, { c: 'successor' })).toEqual({});
    expect(await departedAt(1100, { c: 'successor' })).toEqual({
      a: { entityRef: 'leaves', since: new Date(1000).toISOString() },
    });
    expect(await departedAt(1200, { a: 'leaves', c: 'successor' })).toEqual({});
  },
  60_000,
);
