import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { digestOfName } from '../../model/Reference';
import { append, unique } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import type { ClusterGraph } from './ClusterGraph';

const referencesByName = oncePer((graph: ClusterGraph) => {
  const index = new Map<
    string,
    { referrer: ClusterObject; namespace?: string }[]
  >();
  for (const referrer of graph.objects)
    for (const { kind, nameDigest, namespace } of referrer.references ?? [])
      append(index, `${kind}/${nameDigest}`, { referrer, namespace });
  return index;
});

/** The objects of its cluster that name it. Only what was read for a plan, or from a file, shows that. */
export function referrersOf(graph: ClusterGraph, target: Ref): ClusterObject[] {
  const references = referencesByName(graph.of(target)).get(
    `${target.kind}/${digestOfName(target.name)}`,
  );
  return unique(
    (references ?? [])
      .filter(
        ({ namespace }) =>
          !namespace || !target.namespace || namespace === target.namespace,
      )
      .map(({ referrer }) => referrer),
  );
}
