import { RuleContext } from '../cluster/graph/RuleContext';
import { isRestingOnTrial } from '../cluster/health/trialOf';
import { ClusterObject } from '../model/ClusterObject';
import { Finding } from '../model/Finding';
import { unique } from '../model/util/collections';
import { acrossClusters } from './hubs/acrossClusters';
import { isOfConcern } from './hubs/isOfConcern';
import { CauseGroup, problemsOf, sufferersOf } from './rule/foldProblems';
import { toFinding } from './toFinding';

/** A cause, with its finding and the objects on which that shows. */
export interface Conclusion {
  group: CauseGroup;
  finding: Finding;
  sufferers: ClusterObject[];
}

/** Nothing for a cause that is another cluster's affair, or that only a trial has brought about. */
export function concludeFrom(
  group: CauseGroup,
  context: RuleContext,
): Conclusion | undefined {
  const { graph } = context;
  const sufferers = unique(problemsOf(group).flatMap(sufferersOf)).filter(
    object => !isRestingOnTrial(object, context),
  );
  return sufferers.some(object => isOfConcern(graph, object))
    ? { group, sufferers, finding: acrossClusters(toFinding(group), graph) }
    : undefined;
}
