import type { Kind, ObjectOf } from '../../cluster/fields/defineKind';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { ClusterObject } from '../../model/ClusterObject';
import type { GroupKind } from '../../model/Ref';
import type { Entries, FindingCode } from './FindingEntry';
import type { Problem } from './Problem';

/** @public */
export type RuleResult<Code extends string = string> =
  | Problem<Code>
  | Problem<Code>[]
  | undefined;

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

export interface BuiltInRule extends Rule {
  entries: Entries;
}

/** Its `check` gets the fields of its kinds typed, and can raise only the codes that it has entries for. */
export function defineRule<
  Code extends FindingCode,
  K extends Kind = Kind,
>(rule: {
  id: string;
  /** Without it, the rule sees every object. */
  kinds?: readonly K[];
  entries: Entries<Code>;
  check(object: ObjectOf<K>, context: RuleContext): RuleResult<NoInfer<Code>>;
  prepare?: Rule['prepare'];
}): BuiltInRule {
  return rule;
}
