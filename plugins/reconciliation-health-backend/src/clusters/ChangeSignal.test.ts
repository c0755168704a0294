import { ChangeSignal } from './ChangeSignal';

afterEach(() => jest.useRealTimers());

it('sends the first change of a burst at once, and one signal for the rest', () => {
  jest.useFakeTimers();
  const publish = jest.fn(async () => {});
  const signal = new ChangeSignal({ signals: { publish } });
  for (let i = 0; i < 50; i++) signal.publish();
  expect(publish).toHaveBeenCalledTimes(1);
  jest.advanceTimersByTime(10_000);
  expect(publish).toHaveBeenCalledTimes(2);
});
