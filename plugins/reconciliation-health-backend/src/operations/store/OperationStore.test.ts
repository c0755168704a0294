import { databases, migratedDatabase } from '../../__testUtils__/databases';
import { migrationsDirectory } from '../../database/openDatabase';
import { OperationStore } from './OperationStore';
import { MAX_PLANS_PER_AUTHOR, PlanStore } from './PlanStore';

jest.setTimeout(60_000);

const ending = { state: 'failed', outcome: 'A NUL \0 in a message.' };

function operation(id, startedAt = 1000) {
  return {
    heading: {
      id,
      entityRef: 'component:default/a',
      startedAt: new Date(startedAt).toISOString(),
    },
    mandate: {},
    progress: { steps: [] },
    copies: {},
  };
}

describe.each(databases.eachSupportedId())('on %s', databaseId => {
  let db;
  let plans;
  let store;
  beforeEach(async () => {
    db = await migratedDatabase(databaseId);
    plans = new PlanStore(db);
    store = new OperationStore(db);
  });

  const addPlan = (id, author = 'a', later = 0) =>
    plans.add(author, {
      plan: { id, expiresAt: new Date(Date.now() + later).toISOString() },
    });
  async function start(id, keys, startedAt?) {
    await addPlan(id);
    await store.start(id, operation(id, startedAt), keys);
  }
  const states = async promises =>
    (await Promise.allSettled(promises)).map(({ status }) => status).sort();

  it('migrates down with an operation in place, and up again', async () => {
    await start('one', ['x']);
    await db.migrate.down({
      directory: migrationsDirectory,
      name: '20261225020000_operations.js',
    });
    expect(await db.schema.hasTable('operations')).toBe(false);
    await db.migrate.latest({ directory: migrationsDirectory });
    expect(await store.listRunning()).toEqual([]);
  });

  it("keeps each author's newest plans, for that author alone", async () => {
    await addPlan('theirs', 'b');
    for (let index = 0; index <= MAX_PLANS_PER_AUTHOR; index++)
      await addPlan(`p${index}`, 'a', index * 1000);
    const found = await Promise.all([
      plans.find('a', 'p0'),
      plans.find('a', 'p1'),
      plans.find('a', 'theirs'),
      plans.find('b', 'theirs'),
    ]);
    expect(found.map(Boolean)).toEqual([false, true, false, true]);
  });

  it('starts one operation from one plan', async () => {
    await addPlan('plan');
    expect(
      await states(
        ['a', 'b'].map(id => store.start('plan', operation(id), [id])),
      ),
    ).toEqual(['fulfilled', 'rejected']);
  });

  it('starts one of two operations that overlap, whatever the order of their objects', async () => {
    const keys = Array.from({ length: 250 }, (_, index) => `key-${index}`);
    expect(
      await states([start('a', keys), start('b', [...keys].reverse())]),
    ).toEqual(['fulfilled', 'rejected']);
    expect(await store.listRunning()).toHaveLength(1);
  });

  it('names the holder, keeps the loser’s plan, and frees the objects at the end', async () => {
    await start('first', ['x', 'y']);
    await expect(start('second', ['w', 'y'])).rejects.toMatchObject({
      operationId: 'first',
    });
    await store.saveProgress({
      ...operation('first'),
      copies: { x: 'sealed' },
    });
    await store.conclude('first', ending);
    await store.start('second', operation('second'), ['w', 'y']);
    const first = await store.find({ id: 'first' });
    expect([first.conclusion.outcome, first.copies]).toEqual([
      ending.outcome,
      {},
    ]);
  });

  it('takes a request to cancel only while that is harmless, and tells the executor', async () => {
    await start('one', []);
    await store.saveProgress({
      ...operation('one'),
      notCancellable: 'Not now.',
    });
    await store.askToCancel('one', 'early');
    expect(await store.saveProgress(operation('one'))).toBeUndefined();
    await store.askToCancel('one', 'late');
    expect(await store.saveProgress(operation('one'))).toBe('late');
  });

  it('pages through operations that started in the same millisecond', async () => {
    await start('z', [], 500);
    for (const id of ['a', 'b', 'c']) await start(id, []);
    const page = async after =>
      (await store.listOf('component:default/a', { after, limit: 2 })).map(
        ({ heading }) => heading.id,
      );
    expect([await page(undefined), await page('b'), await page('z')]).toEqual([
      ['c', 'b'],
      ['a', 'z'],
      [],
    ]);
  });
});
