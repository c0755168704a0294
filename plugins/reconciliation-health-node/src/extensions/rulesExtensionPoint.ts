import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type { GroupKind, Rule } from 'reconciliation-health-engine';

/** @public */
export interface RulesExtensionPoint {
  /** Throws if the rule's id is taken. The rule's own `kinds` are watched; `watch` names others that it looks up. */
  addRule(rule: Rule, options?: { watch?: readonly GroupKind[] }): void;
}

/**
 * Lets a backend module add rules, which run beside the built-in ones on every cluster.
 * @public
 */
export const rulesExtensionPoint = createExtensionPoint<RulesExtensionPoint>({
  id: 'reconciliation-health.rules',
});
