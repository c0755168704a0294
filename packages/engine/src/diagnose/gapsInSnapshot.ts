import type { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { isCustomKind, watchedKinds } from '../cluster/kinds/knownKinds';
import { formatRef, kindKey } from '../model/Ref';
import type { NotChecked, Snapshot } from '../model/Snapshot';
import { compareText, uniqueBy } from '../model/util/collections';
import { RuleError } from './EvaluationView';
import {
  isHelmRecordsGap,
  unreadRecordsGap,
} from './plainHelm/unreadRecordsGap';

export const NOT_READ = 'No object of this kind was read.';

export function ruleErrorGap({ rule, ref, message }: RuleError): NotChecked {
  return {
    kind: ref.kind,
    reason: `Rule ${rule} failed on ${formatRef(ref)}: ${message}`,
  };
}

/**
 * Such a gap names the object that the rule failed on.
 * @public
 */
export function isRuleErrorGap({ reason }: NotChecked): boolean {
  return /^Rule .+ failed on /.test(reason);
}

export function gapsInSnapshot(
  { coverage }: Pick<Snapshot, 'coverage'>,
  graph: ClusterGraph,
  ruleErrors: RuleError[],
): NotChecked[] {
  const covered = new Set(coverage.map(kindKey));
  return [
    ...coverage.flatMap(({ group, kind, reason, notServed }) =>
      reason && !notServed && !isHelmRecordsGap({ kind })
        ? [{ kind, reason, ...(isCustomKind({ group, kind }) && { group }) }]
        : [],
    ),
    ...unreadRecordsGap(graph),
    ...watchedKinds
      .filter(kind => !covered.has(kindKey(kind)))
      .map(({ kind }) => ({ kind, reason: NOT_READ })),
    ...uniqueBy(ruleErrors, ({ rule, ref }) => `${rule} ${ref.kind}`).map(
      ruleErrorGap,
    ),
  ].sort(
    (a, b) => compareText(a.kind, b.kind) || compareText(a.reason, b.reason),
  );
}
