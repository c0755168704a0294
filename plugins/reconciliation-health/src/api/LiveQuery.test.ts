import { fakeSignals, refusal } from '../__testUtils__/backend';
import {
  LiveQuery,
  MIN_GAP_MS,
  POLL_BESIDE_SIGNALS_MS,
  POLL_MS,
  TIMEOUT_MS,
} from './LiveQuery';

const pass = (ms: number) => jest.advanceTimersByTimeAsync(ms);

async function listen(signals?: ReturnType<typeof fakeSignals>) {
  const load = jest.fn().mockResolvedValue('first');
  const query = new LiveQuery(load, signals?.api);
  const leave = query.subscribe(() => {});
  await pass(0);
  return { load, query, leave };
}

describe('LiveQuery', () => {
  beforeEach(() => jest.useFakeTimers());
  afterEach(() => {
    jest.clearAllTimers();
    jest.useRealTimers();
  });

  it.each([
    ['without signals', undefined, POLL_MS],
    ['beside silent signals', fakeSignals(), POLL_BESIDE_SIGNALS_MS],
  ])('polls %s', async (_, signals, interval) => {
    const { load, query } = await listen(signals);
    load.mockResolvedValue('second');
    await pass(interval - 1);
    expect(query.getState().answer).toBe('first');
    await pass(2);
    expect(query.getState().answer).toBe('second');
  });

  it('asks at once on a signal, and once more for a burst that follows', async () => {
    const signals = fakeSignals();
    const { load } = await listen(signals);
    await pass(MIN_GAP_MS);
    for (let i = 0; i < 50; i++) signals.send();
    expect(load).toHaveBeenCalledTimes(2);
    await pass(5 * MIN_GAP_MS);
    expect(load).toHaveBeenCalledTimes(3);
  });

  it('keeps the last answer through a failure, and recovers', async () => {
    const { load, query } = await listen();
    load.mockRejectedValueOnce(await refusal(500, 'database is locked'));
    await pass(POLL_MS + 1);
    expect(query.getState()).toMatchObject({
      answer: 'first',
      failure: { message: 'database is locked', forbidden: false },
    });
    await pass(POLL_MS);
    expect(query.getState().failure).toBeUndefined();
  });

  it.each([403, 404])('drops the last answer on a %d', async status => {
    const { load, query } = await listen();
    load.mockRejectedValue(await refusal(status, 'no'));
    await pass(POLL_MS + 1);
    expect(query.getState()).toEqual({
      failure: {
        message: 'no',
        forbidden: status === 403,
        notFound: status === 404 || undefined,
      },
    });
  });

  it('counts a request that hangs as a failure', async () => {
    const { load, query } = await listen();
    load.mockReturnValue(new Promise(() => {}));
    await pass(POLL_MS + TIMEOUT_MS + 1);
    expect(query.getState().failure?.message).toMatch(/No answer/);
  });

  it('stops and forgets when the last listener leaves, even in mid-request', async () => {
    const signals = fakeSignals();
    const { load, query, leave } = await listen(signals);
    await pass(MIN_GAP_MS);
    signals.send();
    leave();
    await pass(3 * POLL_BESIDE_SIGNALS_MS);
    expect(load).toHaveBeenCalledTimes(2);
    expect(query.getState()).toEqual({});
    expect(signals.listeners.size).toBe(0);
  });
});
