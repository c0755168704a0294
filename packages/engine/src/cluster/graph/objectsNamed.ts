import type { ClusterObject } from '../../model/ClusterObject';
import { groupBy } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import type { ClusterGraph } from './ClusterGraph';

const byKindAndName = oncePer((graph: ClusterGraph) =>
  groupBy(graph.objects, ({ kind, name }) => `${kind}/${name}`),
);

/** In any namespace and API group, since messages and tracking ids leave those out. */
export function objectsNamed(
  graph: ClusterGraph,
  kind: string,
  name: string,
): ClusterObject[] {
  return byKindAndName(graph).get(`${kind}/${name}`) ?? [];
}
