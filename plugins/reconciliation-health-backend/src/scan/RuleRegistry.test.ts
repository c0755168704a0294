import { builtInRules } from 'reconciliation-health-engine';
import { RuleRegistry } from './RuleRegistry';

const rule = (id, kinds) => ({ id, kinds, check: () => undefined });

it('watches the kinds that a rule checks and those that it looks up', () => {
  const [a, b] = ['A', 'B'].map(kind => ({ group: 'example.com', kind }));
  const registry = new RuleRegistry();
  registry.addRule(rule('mine', [a]), { watch: [b] });
  expect(registry.kinds).toEqual([a, b]);
});

it.each([
  ["already a rule with the id 'mine'", rule('mine')],
  ['already a rule', rule(builtInRules[0].id)],
  ['needs an id', rule('')],
  ['Secrets', rule('other', [{ group: '', kind: 'Secret' }])],
  ['without a version', rule('other', [{ group: 'apps/v1', kind: 'A' }])],
])('refuses with "%s"', (message, bad) => {
  const registry = new RuleRegistry();
  registry.addRule(rule('mine'));
  expect(() => registry.addRule(bad)).toThrow(message);
});
