import { runToEnd } from './runToEnd';
import { sortInSteps } from './sortInSteps';

it.each([0, 1, 2001, 9000])(
  'sorts %i items as the built-in sort does',
  length => {
    const byValue = (a, b) => a.value - b.value;
    for (const valueAt of [i => i, i => -i, i => (i * 7919) % 101]) {
      const items = Array.from({ length }, (_, i) => ({
        i,
        value: valueAt(i),
      }));
      expect(runToEnd(sortInSteps(items, byValue))).toEqual(
        [...items].sort(byValue),
      );
    }
  },
);
