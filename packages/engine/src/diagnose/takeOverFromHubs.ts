import { clustersWithObjects } from '../cluster/graph/clustersWithObjects';
import type { ClusterObject } from '../model/ClusterObject';
import { OtherCluster } from '../model/Snapshot';
import { uniqueBy } from '../model/util/collections';
import { EvaluationView } from './EvaluationView';
import { evaluate, type EvaluateOptions } from './evaluate';
import { type CauseGroup, identityOf, problemsOf } from './rule/foldProblems';
import type { Problem } from './rule/Problem';

/**
 * A finding as a hub's own scan knows it, or would.
 * @public
 */
export interface HubFinding {
  cluster: string;
  id: string;
}

/**
 * What one of a spoke's findings has to do with its hubs.
 * @public
 */
export interface HubTies {
  /** Set where its cause is an object of that cluster. */
  causedIn?: string;
  /** The findings that this one takes the place of. */
  answersFor: HubFinding[];
}

function idOnHub(id: string, hub: string): string {
  return id.replace(`:${hub}:`, ':');
}

function idOnSpoke(id: string, hub: string): string {
  return id.replace(':', () => `:${hub}:`);
}

/**
 * For the scan of a spoke, where `hubs` hold what they have shared. Of the findings that a hub's object causes,
 * it keeps those that the hub has handed over and those that only the spoke's objects show. Any other is the hub's to
 * report, or comes of seeing the hub in part.
 * @public
 */
export function takeOverFromHubs(
  evaluation: EvaluationView,
  hubs: readonly OtherCluster[],
  options: EvaluateOptions,
  handedOverOn: (root: ClusterObject) => readonly string[],
): { dropped: Set<string>; ties: Map<string, HubTies> } {
  const { graph } = evaluation.context;
  const groups = new Set(
    clustersWithObjects(graph)
      .filter(hub => hub !== graph)
      .flatMap(hub => hub.objects.flatMap(evaluation.causesOf)),
  );
  const originOf = ({ trails }: CauseGroup) => trails[0].root.subject;
  const blind = [...groups].some(group => originOf(group).cluster)
    ? evaluate(
        { identity: graph.identity, others: hubs, objects: [], coverage: [] },
        options,
      )
    : undefined;
  const isOurs = (group: CauseGroup) => {
    const origin = originOf(group);
    return (
      !origin.cluster ||
      (graph.destinationOf(origin) === graph &&
        (!blind?.causeById(group.id) ||
          handedOverOn(origin).includes(idOnHub(group.id, origin.cluster))))
    );
  };

  const here = graph.identity?.name ?? '';

  const answersOf =
    (group: CauseGroup) =>
    (problem: Problem): HubFinding[] => {
      const { cause, subject } = problem;
      const id = identityOf(problem);
      const isTakenIn = group.explanations.some(
        ({ trail }) => trail.root === problem,
      );
      // It may have stood alone in an earlier scan, before the other cluster's part was seen.
      const earlier =
        (subject.cluster || isTakenIn) && !evaluation.causeById(id)
          ? [{ cluster: here, id }]
          : [];
      const { cluster } = subject;
      if (!cluster || cause !== undefined) return earlier;
      // Without the spoke's objects, the hub may give the same trouble another code.
      const otherCodes = handedOverOn(subject).filter(
        handed => !evaluation.causeById(idOnSpoke(handed, cluster)),
      );
      const onHub = [idOnHub(id, cluster), ...otherCodes];
      return [...onHub.map(one => ({ cluster, id: one })), ...earlier];
    };

  const ties = new Map<string, HubTies>();
  const dropped = new Set<string>();
  for (const group of groups) {
    if (!isOurs(group)) {
      dropped.add(group.id);
      continue;
    }
    const answers = problemsOf(group).flatMap(answersOf(group));
    ties.set(group.id, {
      causedIn: originOf(group).cluster,
      answersFor: uniqueBy(answers, ({ cluster, id }) => `${cluster} ${id}`),
    });
  }
  return { dropped, ties };
}
