import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isSelected } from '../../cluster/graph/Selector';
import { Node } from '../../cluster/kinds/core/Node';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { PodSpec } from '../../cluster/kinds/workloads/podSpec';
import type { ClusterObject } from '../../model/ClusterObject';
import { oncePerName } from '../../model/util/oncePer';
import type { Refusal } from './Constraint';
import { labelConstraints, volumeConstraints } from './labelConstraints';
import { occupancyConstraints } from './occupancyConstraints';
import { taintConstraints } from './taintConstraints';

export interface Fit {
  /** That of one of the pods that it holds for. */
  spec: PodSpec;
  /** The nodes that were still in question at the end. */
  nodes: readonly Node[];
  /** The constraints that ruled out the others. */
  narrowedBy: string[];
  chain: ClusterObject[];
  /** Why none of them will do, unless one would. */
  refusal?: Refusal;
}

function intersect(graph: ClusterGraph, pod: Pod): Fit {
  const fit: Fit = {
    spec: pod.spec,
    nodes: graph.list(Node),
    narrowedBy: [],
    chain: [],
  };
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

/** Equal for pods that the same nodes would take, as those of one template are. */
function demandsOf(graph: ClusterGraph, pod: Pod): string {
  const {
    nodeSelector,
    affinity,
    tolerations,
    overhead,
    initContainers = [],
    containers = [],
  } = pod.spec;
  return JSON.stringify([
    nodeSelector,
    affinity,
    tolerations,
    overhead,
    [initContainers, containers].map(some =>
      some.map(({ resources, restartPolicy }) => [resources, restartPolicy]),
    ),
    volumeConstraints(graph, pod).map(({ chain = [] }) =>
      chain.map(({ key }) => key),
    ),
    (affinity?.podAffinity ?? affinity?.podAntiAffinity) && pod.namespace,
    // A pod may be the first of those that it wants to be with.
    affinity?.podAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.map(
      ({ labelSelector = {} }) => isSelected(pod.labels, labelSelector),
    ),
  ]);
}

/**
 * Applies a pod's constraints to the real nodes one after the other. The scheduler's message counts each node under
 * its first objection only, so its largest number is often not the cause.
 */
export const fitOf = oncePerName(demandsOf, intersect);
