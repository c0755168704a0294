import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { defineIndex } from '../../cluster/graph/defineIndex';
import {
  followLinks,
  linkedTo,
  linksOf,
} from '../../cluster/graph/followLinks';
import { secretNamesIn } from '../../cluster/kinds/workloads/podSpec';
import {
  isWorkload,
  podSpecOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import { frontedBy } from '../../cluster/serving/frontedBy';
import type { ClusterObject } from '../../model/ClusterObject';

const workloadsBySecret = defineIndex(object =>
  isWorkload(object)
    ? secretNamesIn(podSpecOf(object)).map(
        name => `${object.namespace}/${name}`,
      )
    : undefined,
);

/** What an operator's object works for, whether or not it is labelled like them. */
export function usersOf(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  return [
    ...linksOf(object, 'writes').flatMap(({ namespace, name }) =>
      workloadsBySecret(graph, `${namespace}/${name}`).filter(
        workload => !graph.sourcesOf(workload, 'owns').some(isWorkload),
      ),
    ),
    ...followLinks(graph, object, 'scales'),
    ...followLinks(graph, object, 'holds'),
    ...frontedBy(graph, object),
  ].filter(({ namespace }) => namespace === object.namespace);
}

/** The routes of a Gateway, with what they are the way to. */
export function routedThrough(
  graph: ClusterGraph,
  gateway: ClusterObject,
): ClusterObject[] {
  return linkedTo(graph, 'needs', gateway)
    .filter(route => linksOf(route, 'routesTo').length > 0)
    .flatMap(route => [route, ...usersOf(graph, route)]);
}
