import type { Kind, ObjectOf } from '../../cluster/fields/defineKind';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { ClusterObject } from '../../model/ClusterObject';
import type { GroupKind } from '../../model/Ref';
import { groupBy } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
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
}

export interface BuiltInRule extends Rule {
  entries: Entries;
  /** Set where it looks at the cluster as a whole. `check` then only picks from what this gives. */
  findAll?(context: RuleContext): Problem[];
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
}): BuiltInRule {
  return rule;
}

/** For a rule that does not start from one object. */
export function defineClusterRule<Code extends FindingCode>(rule: {
  id: string;
  entries: Entries<Code>;
  findAll(context: RuleContext): Problem<NoInfer<Code>>[];
}): BuiltInRule {
  const bySubject = oncePer((context: RuleContext) =>
    groupBy(rule.findAll(context), ({ subject }) => subject),
  );
  return {
    ...rule,
    check: (object, context) => bySubject(context).get(object),
  };
}
