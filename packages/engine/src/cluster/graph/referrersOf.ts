import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { digestOfName } from '../../model/Reference';
import { append, unique } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import { ServiceAccount } from '../kinds/core/ServiceAccount';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import type { ClusterGraph } from './ClusterGraph';

const referencesByName = oncePer((graph: ClusterGraph) => {
  const index = new Map<
    string,
    { referrer: ClusterObject; namespace?: string }[]
  >();
  for (const referrer of graph.objects)
    for (const { kind, nameDigest, namespace } of referrer.references ?? [])
      append(index, `${kind}/${nameDigest}`, { referrer, namespace });
  // A hub's Flux acts here as an account in the namespace of the same name as its object's.
  for (const hub of graph.clusters.filter(other => other !== graph))
    for (const referrer of [
      ...hub.list(HelmRelease),
      ...hub.list(Kustomization),
    ]) {
      const {
        namespace,
        spec: { serviceAccountName: name },
      } = referrer;
      if (name && graph.destinationOf(referrer) === graph)
        append(index, `${ServiceAccount.kind}/${digestOfName(name)}`, {
          referrer,
          namespace,
        });
    }
  return index;
});

/** The objects that name it. Only what was read for a plan, or from a file, shows that. */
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
