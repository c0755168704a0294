import {
  type ClusterGraph,
  evaluate,
  type PlanRequest,
  type Snapshot,
} from 'reconciliation-health-engine';

/** The graph as the planner sees it. Under other rules it could name other owners. */
export function graphOf(
  snapshot: Snapshot,
  { conventions, gitOpsNamespaces }: PlanRequest,
): ClusterGraph {
  return evaluate(snapshot, { now: new Date(), conventions, gitOpsNamespaces })
    .context.graph;
}
