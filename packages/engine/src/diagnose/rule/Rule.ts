import type { Kind, ObjectOf } from '../../cluster/fields/defineKind';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { ClusterObject } from '../../model/ClusterObject';
import type { GroupKind } from '../../model/Ref';
import type { Problem } from './Problem';

/** @public */
export type RuleResult = Problem | Problem[] | undefined;

/**
 * A pure check of one object.
 * @public
 */
export interface Rule {
  id: string;
  /** Without it, the rule sees every object. */
  kinds?: readonly GroupKind[];
  check(object: ClusterObject, context: RuleContext): RuleResult;
  /**
   * Does in steps the work on the whole cluster that the first `check` would do at once.
   * @internal
   */
  prepare?(context: RuleContext): Generator<void, void>;
}

/** A rule for known kinds, whose `check` gets their fields typed. */
export function defineRule<K extends Kind>(rule: {
  id: string;
  kinds: readonly K[];
  check(object: ObjectOf<K>, context: RuleContext): RuleResult;
}): Rule {
  return rule;
}
