import { CoalescedTask } from './CoalescedTask';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('answers many requests during a run with one more, afterwards', async () => {
  const events = [];
  const task = new CoalescedTask(async () => {
    events.push('start');
    await new Promise(resolve => setTimeout(resolve, 100));
    events.push('end');
  });
  task.run();
  await jest.advanceTimersByTimeAsync(10);
  task.runWithin(5);
  task.run();
  task.run();
  await jest.advanceTimersByTimeAsync(1000);
  expect(events).toEqual(['start', 'end', 'start', 'end']);
});

it('is not starved by a stream of requests, and does not run once stopped', async () => {
  const work = jest.fn(async () => {});
  const task = new CoalescedTask(work);
  for (let i = 0; i < 10; i++) {
    task.runWithin(50);
    await jest.advanceTimersByTimeAsync(10);
  }
  expect(work).toHaveBeenCalledTimes(2);

  task.runWithin(50);
  await task.stop();
  await task.run();
  await jest.advanceTimersByTimeAsync(1000);
  expect(work).toHaveBeenCalledTimes(2);
});
