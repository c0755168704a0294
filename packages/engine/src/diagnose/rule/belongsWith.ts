import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/destinations';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { isDefined, reachable } from '../../model/util/collections';
import { oncePerPair } from '../../model/util/oncePer';
import type { Problem } from './Problem';

const labelOf = ({ labels }: ClusterObject) => labels[ID_LABEL];

const familyOf = oncePerPair((graph: ClusterGraph, taker: Problem) => {
  const { subject, chain = [], waitsOn = [] } = taker;
  const below = [subject, ...graph.descendantsOf(subject)];
  const above = reachable([subject], one =>
    graph.sourcesOf(one, 'owns', 'manages'),
  );
  // A chain that is kept leads to what refused it, which is someone else's.
  const near = taker.keepsChain ? below : [...below, ...chain];
  return {
    relatives: new Set([...below, ...above]),
    homes: new Set(near.filter(one => one.namespace).map(homeOf)),
    labels: new Set([...near, ...waitsOn].map(labelOf).filter(isDefined)),
    awaited: new Set(waitsOn.map(one => workloadPathTo(graph, one)[0])),
  };
});

function homeOf({ cluster, namespace }: ClusterObject): string {
  return `${cluster}/${namespace}`;
}

/**
 * Whether an object is part of the same thing as the subject of a `lasting` problem. A node, another team's workload
 * or a webhook that it merely meets is not.
 */
export function belongsWith(
  graph: ClusterGraph,
  taker: Problem,
  object: ClusterObject,
): boolean {
  const { relatives, homes, labels, awaited } = familyOf(graph, taker);
  if (relatives.has(object)) return true;
  if (!homes.has(homeOf(object))) return false;
  const [top] = workloadPathTo(graph, object);
  const label = labelOf(object) ?? labelOf(top);
  if (label !== undefined && labels.size > 0) return labels.has(label);
  return awaited.has(top) || !(isWorkload(top) || isGitOpsRoot(top));
}
