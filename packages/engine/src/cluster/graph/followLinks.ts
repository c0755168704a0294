import type { ClusterObject } from '../../model/ClusterObject';
import type { Link } from '../../model/Link';
import { keyWithinCluster, type Ref } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import type { ClusterGraph } from './ClusterGraph';
import { defineIndex } from './defineIndex';

type LinkRelation = Link['relation'];

const holdersByTarget = defineIndex(({ links }) =>
  links?.map(link => `${link.relation} ${keyWithinCluster(link)}`),
);

export function linksOf(
  { links = [] }: ClusterObject,
  relation: LinkRelation,
): Link[] {
  return links.filter(link => link.relation === relation);
}

/** The operators' objects that have this link to something, which need not exist. */
export function linkedTo(
  graph: ClusterGraph,
  relation: LinkRelation,
  target: Ref,
): ClusterObject[] {
  return [...holdersByTarget(graph, `${relation} ${keyWithinCluster(target)}`)];
}

export function writersOf(
  graph: ClusterGraph,
  namespace: string | undefined,
  secretName: string,
): ClusterObject[] {
  return linkedTo(graph, 'writes', {
    group: '',
    kind: 'Secret',
    namespace,
    name: secretName,
  });
}

/** What its links lead to. Secrets are never read, so what writes one stands for it. */
export function followLinks(
  graph: ClusterGraph,
  object: ClusterObject,
  relation: LinkRelation,
): ClusterObject[] {
  return unique(
    linksOf(object, relation).flatMap(link =>
      link.kind === 'Secret'
        ? writersOf(graph, link.namespace, link.name)
        : // A reference does not say whether its kind has namespaces.
          graph.find(link) ??
          graph.find({ ...link, namespace: undefined }) ??
          [],
    ),
  );
}
