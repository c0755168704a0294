import { decommission, step } from '../../__testUtils__/deletion';
import { statusOfPhase } from './statusOfPhase';

describe('statusOfPhase', () => {
  it.each([
    ['running', ['done', 'skipped'], 'running', 'Done'],
    ['running', ['done', 'pending'], 'pending', 'Running'],
    ['succeeded', ['skipped', 'skipped'], 'done', 'Done'],
    ['failed', ['done', 'failed'], 'skipped', 'Failed'],
    ['failed', ['done', 'skipped'], 'failed', 'Done'],
    ['cancelled', ['done', 'done'], 'skipped', 'Done'],
    ['cancelled', ['done', 'skipped'], 'skipped', 'Stopped'],
    ['cancelled', ['skipped', 'skipped'], 'skipped', 'Not started'],
  ] as const)(
    'of a %s operation, with the steps %j before a %s one, is %s',
    (state, own, next, label) => {
      const steps = [
        ...own.map(one => step('remove', one)),
        step('verify', next),
      ];
      expect(
        statusOfPhase(decommission({ state, steps }), 'remove').label,
      ).toBe(label);
    },
  );

  it('tells a skipped teardown from one that was never declared', () => {
    const labelOf = (acknowledged: string[]) =>
      statusOfPhase(decommission({ acknowledged }), 'teardown').label;
    expect(labelOf([])).toBe('Not needed');
    expect(labelOf(['skip CronJob/shop/cleanup'])).toBe('Skipped');
  });
});
