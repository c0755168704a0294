import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { titled } from '../../cluster/kinds/named';
import type { Finding } from '../../model/Finding';
import { type Ref, toRef } from '../../model/Ref';
import { reachable } from '../../model/util/collections';
import { code, sentences } from '../../model/util/wording';

function clusterNamed(graph: ClusterGraph, ref: Ref): string {
  const name = graph.of(ref).identity?.name;
  return name ? `cluster ${code(name)}` : 'this cluster';
}

function hubRootOf(graph: ClusterGraph, ref: Ref): Ref | undefined {
  const object = graph.find(ref);
  const lineage = reachable(object ? [object] : [], one =>
    verifiedOwnersOf(graph.of(one), one),
  );
  return [...lineage].find(({ cluster }) => cluster !== ref.cluster);
}

function whereItIs(graph: ClusterGraph, chain: Ref[]): string | undefined {
  const crossing = chain.findIndex(
    ({ cluster }) => cluster !== chain[0].cluster,
  );
  if (crossing < 0)
    return (
      chain[0].cluster &&
      `${titled(chain[0])} is in ${clusterNamed(graph, chain[0])}.`
    );
  const [root, member] = chain.slice(crossing - 1);
  return `${titled(root)} in ${clusterNamed(
    graph,
    root,
  )} deploys to ${clusterNamed(graph, member)}.`;
}

/** Starts the chain at the hub, also before the root there has noticed anything, and names the clusters. */
export function acrossClusters(finding: Finding, graph: ClusterGraph): Finding {
  if (graph.clusters.length === 1) return finding;
  const [first] = finding.chain;
  const crosses = finding.chain.some(ref => ref.cluster !== first.cluster);
  const root = crosses ? undefined : hubRootOf(graph, first);
  const chain = root ? [toRef(root), ...finding.chain] : finding.chain;
  return {
    ...finding,
    chain,
    summary: sentences(finding.summary, whereItIs(graph, chain)),
  };
}
