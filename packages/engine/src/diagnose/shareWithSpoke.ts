import { ClusterGraph } from '../cluster/graph/ClusterGraph';
import { defineSurvey } from '../cluster/graph/defineSurvey';
import { spokeOf } from '../cluster/graph/remoteRoots';
import { Application } from '../cluster/kinds/argo/Application';
import { Namespace } from '../cluster/kinds/core/Namespace';
import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../cluster/kinds/flux/Kustomization';
import type { ClusterObject } from '../model/ClusterObject';
import { ClusterIdentity } from '../model/Snapshot';
import { reachable, unique } from '../model/util/collections';
import { EvaluationView } from './EvaluationView';
import { evaluate, type EvaluateOptions } from './evaluate';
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

const remoteRoots = defineSurvey({
  name: 'remote-roots',
  kinds: [Application, HelmRelease, Kustomization],
  look(root, graph) {
    const spoke = spokeOf(graph, root);
    if (spoke) return { names: [`to ${spoke}`], value: { root } };
    return graph.destinationOf(root)
      ? undefined
      : { names: ['unplaced'], value: { root } };
  },
});

/**
 * The roots whose destination is no cluster in view.
 * @public
 */
export function unplacedRootsIn(graph: ClusterGraph): ClusterObject[] {
  return remoteRoots(graph)
    .get('unplaced')
    .map(({ value }) => value.root);
}

/**
 * What a hub's scan gives to the scan of a cluster that its roots deploy to. A finding is handed over only if it follows
 * from the shared objects alone, so that the spoke cannot lose it. `wasHandedOver` keeps one from changing sides.
 * @public
 */
export function shareWithSpoke(
  evaluation: EvaluationView,
  spoke: ClusterIdentity,
  options: EvaluateOptions,
  wasHandedOver: (findingId: string) => boolean,
): SharedObject[] {
  const { graph } = evaluation.context;
  const { identity } = graph;
  const roots: ClusterObject[] = remoteRoots(graph)
    .get(`to ${spoke.name}`)
    .map(({ value }) => value.root);
  const groupsOf = (root: ClusterObject) =>
    evaluation.causesOf(root).filter(group => soleSubjectOf(group) === root);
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
        spokeOf(graph, object) === spoke.name
          ? object
          : listingOnly(object, keys),
      findingIds: [],
    }),
  );
  if (!identity || groups.length === 0) return shared;

  const alone = evaluate(
    {
      ...sharedPartOf(identity, shared),
      others: [{ identity: spoke, objects: [], coverage: [] }],
    },
    options,
  );
  for (const one of shared) {
    if (spokeOf(graph, one.object) !== spoke.name) continue;
    one.findingIds = groupsOf(one.object)
      .map(({ id }) => id)
      .filter(id => alone.causeById(id) || wasHandedOver(id));
  }
  return shared;
}
