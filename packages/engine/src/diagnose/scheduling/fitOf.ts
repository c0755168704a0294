import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Node } from '../../cluster/kinds/core/Node';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { oncePer } from '../../model/util/oncePer';
import type { Refusal } from './Constraint';
import { labelConstraints } from './labelConstraints';
import { occupancyConstraints } from './occupancyConstraints';
import { taintConstraints } from './taintConstraints';

export interface Fit {
  /** The nodes that were still in question at the end. */
  nodes: readonly Node[];
  /** The constraints that ruled out the others. */
  narrowedBy: string[];
  chain: ClusterObject[];
  /** Why none of them will do, unless one would. */
  refusal?: Refusal;
}

function intersect(graph: ClusterGraph, pod: Pod): Fit {
  const fit: Fit = { nodes: graph.list(Node), narrowedBy: [], chain: [] };
  if (fit.nodes.length === 0) return fit;
  for (const constraint of [
    ...labelConstraints(graph, pod),
    ...taintConstraints(pod),
    ...occupancyConstraints(graph, pod),
  ]) {
    const left = fit.nodes.filter(constraint.admits);
    if (left.length === fit.nodes.length) continue;
    fit.chain.push(...(constraint.chain ?? []));
    if (left.length === 0)
      return { ...fit, refusal: constraint.explain(fit.nodes) };
    fit.narrowedBy.push(constraint.name);
    fit.nodes = left;
  }
  return fit;
}

const knownFits = oncePer((_graph: ClusterGraph) => new Map<string, Fit>());

/**
 * Applies a pod's constraints to the real nodes one after the other. The scheduler's message counts each node under
 * its first objection only, so its largest number is often not the cause.
 */
export function fitOf(graph: ClusterGraph, pod: Pod): Fit {
  const twins = JSON.stringify([
    pod.namespace,
    pod.owners[0]?.name ?? pod.name,
    pod.spec,
    graph.targetsOf(pod, 'mounts').map(({ name }) => name),
  ]);
  const fit = knownFits(graph).get(twins) ?? intersect(graph, pod);
  knownFits(graph).set(twins, fit);
  return fit;
}
