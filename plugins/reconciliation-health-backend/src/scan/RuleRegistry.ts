import type { RulesExtensionPoint } from 'backstage-plugin-reconciliation-health-node/rules';
import {
  builtInRules,
  type GroupKind,
  type Rule,
} from 'reconciliation-health-engine';

/** The rules that backend modules add. A mistake in one stops the start-up. */
export class RuleRegistry implements RulesExtensionPoint {
  readonly rules: Rule[] = [];
  readonly kinds: GroupKind[] = [];

  addRule(rule: Rule, options?: { watch?: readonly GroupKind[] }): void {
    if (!rule.id || typeof rule.check !== 'function') {
      throw new Error('A rule needs an id and a check function');
    }
    if ([...builtInRules, ...this.rules].some(({ id }) => id === rule.id)) {
      throw new Error(`There is already a rule with the id '${rule.id}'`);
    }
    const kinds = [...(rule.kinds ?? []), ...(options?.watch ?? [])];
    for (const { group, kind } of kinds) {
      if (!kind || typeof group !== 'string' || group.includes('/')) {
        throw new Error(
          `Rule '${rule.id}' must name each kind with its API group, without a version`,
        );
      }
      if (group === '' && kind === 'Secret') {
        throw new Error(
          `Rule '${rule.id}' asks for Secrets, which are never watched`,
        );
      }
    }
    this.rules.push(rule);
    this.kinds.push(...kinds);
  }
}
