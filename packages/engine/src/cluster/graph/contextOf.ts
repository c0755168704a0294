import type { Ref } from '../../model/Ref';
import type { ClusterGraph } from './ClusterGraph';
import type { RuleContext } from './RuleContext';

/** One context for each cluster, since rules remember their work by it. */
const families = new WeakMap<RuleContext, Map<ClusterGraph, RuleContext>>();

/** The same evaluation, with the graph of the cluster that something is in. */
export function contextOf(
  context: RuleContext,
  place: Pick<Ref, 'cluster'>,
): RuleContext {
  const graph = context.graph.of(place);
  if (graph === context.graph) return context;
  const family = families.get(context) ?? new Map([[context.graph, context]]);
  const sibling = family.get(graph) ?? { ...context, graph };
  families.set(context, family).set(sibling, family.set(graph, sibling));
  return sibling;
}
