import { RuleContext } from '../cluster/graph/RuleContext';
import { ClusterObject } from '../model/ClusterObject';
import { GroupKind, Ref, toRef } from '../model/Ref';
import { redact } from '../model/util/redact';
import { CauseGroup } from './rule/foldProblems';

/** @public */
export interface RuleError {
  rule: string;
  ref: Ref;
  message: string;
}

/**
 * What the rules have made of a cluster, asked for one object or one finding at a time.
 * @public
 */
export interface EvaluationView {
  context: RuleContext;
  /** By the object's key. */
  errorsOn(key: string): readonly RuleError[];
  /** @internal */
  causesOf(object: ClusterObject): readonly CauseGroup[];
  /** @internal */
  causeById(id: string): CauseGroup | undefined;
  /** @internal */
  selectableKinds: readonly GroupKind[];
}

/** @public */
export function toRuleError(
  rule: string,
  object: Ref,
  error: unknown,
): RuleError {
  return {
    rule,
    ref: toRef(object),
    message: redact(error instanceof Error ? error.message : String(error)),
  };
}

/**
 * The same, as if these findings had not been made.
 * @public
 */
export function withoutFindings(
  view: EvaluationView,
  ids: Pick<ReadonlySet<string>, 'has'>,
): EvaluationView {
  return {
    ...view,
    causesOf: object => view.causesOf(object).filter(({ id }) => !ids.has(id)),
    causeById: id => (ids.has(id) ? undefined : view.causeById(id)),
  };
}
