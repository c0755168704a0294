import { setImmediate } from 'node:timers/promises';
import { migratedDatabase } from '../__testUtils__/databases';
import { Courier } from './Courier';
import { Outbox } from './Outbox';

jest.setTimeout(60_000);

let now;
let started;
let answer;

/** A courier whose first send, to the large group, waits for `answer`. */
async function startCourier() {
  const db = await migratedDatabase('SQLITE_3');
  now = Date.now();
  started = [];
  jest.spyOn(Date, 'now').mockImplementation(() => now);
  const messages = ['large 1', 'large 2', 'small 1'].map(id => ({
    id,
    recipient: id.split(' ')[0],
  }));
  await new Outbox(db).add('notifications', messages, now);
  const courier = new Courier({
    db,
    channel: 'notifications',
    async send({ id }) {
      if (started.push(id) === 1)
        await new Promise((resolve, reject) => (answer = { resolve, reject }));
    },
    onFailure() {},
  });
  return async seconds => {
    now += seconds * 1000;
    await courier.deliver(write => db.transaction(write));
  };
}

afterEach(() => jest.restoreAllMocks());

it.each([
  ['succeeds', () => answer.resolve()],
  ['never answers', () => {}],
])(
  'does not repeat a slow send that %s, and holds nobody else up',
  async (_, end) => {
    const after = await startCourier();
    for (const seconds of [0, 10, 10]) await after(seconds);
    expect(started).toEqual(['large 1', 'small 1']);
    end();
    for (const seconds of [1, 20, 600, 3600]) await after(seconds);
    expect(started).toEqual(['large 1', 'small 1', 'large 2']);
  },
);

it('repeats one that fails before it was accepted, in its place', async () => {
  const after = await startCourier();
  await after(0);
  answer.reject(new Error('Connect timeout.'));
  await setImmediate();
  for (const seconds of [10, 10]) await after(seconds);
  expect(started).toEqual(['large 1', 'small 1', 'large 1', 'large 2']);
});
