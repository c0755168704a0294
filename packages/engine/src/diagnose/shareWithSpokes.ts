import { rootsIn, spokeOf } from '../cluster/graph/remoteRoots';
import { Namespace } from '../cluster/kinds/core/Namespace';
import type { ClusterObject } from '../model/ClusterObject';
import { groupBy, reachable, unique } from '../model/util/collections';
import {
  evaluateInSteps,
  type EvaluateOptions,
  type Evaluation,
} from './evaluate';
import {
  listingOnly,
  type SharedObject,
  sharedPartOf,
} from './hubs/SharedObject';
import { type CauseGroup, problemsOf, sufferersOf } from './rule/foldProblems';

/** The one object whose own problem a finding is. None for a cause that several can share. */
function soleSubjectOf({ trails }: CauseGroup): ClusterObject | undefined {
  const { cause, subject } = trails[0].root;
  return cause === undefined ? subject : undefined;
}

/**
 * What a hub's scan gives to the scan of each cluster that its roots deploy to, by that cluster's name. A finding is
 * handed over only if it follows from the shared objects alone, so that the spoke cannot lose it.
 * `wasHandedOver` keeps one from changing sides.
 * @public
 */
export function* shareWithSpokes(
  evaluation: Evaluation,
  options: EvaluateOptions,
  wasHandedOver: (findingId: string) => boolean,
): Generator<void, Map<string, SharedObject[]>> {
  const { graph } = evaluation.context;
  const { identity } = graph;
  const shares = new Map<string, SharedObject[]>();
  if (!identity) return shares;
  const groupsOf = (root: ClusterObject) =>
    (evaluation.causesByObject.get(root) ?? []).filter(
      group => soleSubjectOf(group) === root,
    );

  for (const [spoke, roots] of groupBy(rootsIn(graph), root =>
    spokeOf(graph, root),
  )) {
    const destination = graph.destinationOf(roots[0])?.identity;
    if (!spoke || !destination) continue;
    const groups = roots.flatMap(groupsOf);
    const waiting = groups.flatMap(problemsOf).flatMap(sufferersOf);
    const related = [
      ...reachable([...roots, ...waiting], object =>
        graph.sourcesOf(object, 'owns', 'manages'),
      ),
    ].filter(({ cluster }) => !cluster);
    // A root can have its owners from its namespace.
    const namespaces = related.flatMap(
      ({ namespace }) => graph.get(Namespace, undefined, namespace) ?? [],
    );
    const objects = unique([...related, ...namespaces]);
    const keys = new Set(objects.map(({ key }) => key));
    const shared = objects.map(
      (object): SharedObject => ({
        object:
          spokeOf(graph, object) === spoke ? object : listingOnly(object, keys),
        findingIds: [],
      }),
    );
    shares.set(spoke, shared);
    yield;
    if (groups.length === 0) continue;

    const { findings } = yield* evaluateInSteps(
      {
        ...sharedPartOf(identity, shared),
        others: [{ identity: destination, objects: [], coverage: [] }],
      },
      options,
    );
    const follows = new Set(findings.map(({ id }) => id));
    for (const one of shared) {
      if (spokeOf(graph, one.object) !== spoke) continue;
      one.findingIds = groupsOf(one.object)
        .map(({ id }) => id)
        .filter(id => follows.has(id) || wasHandedOver(id));
    }
  }
  return shares;
}
