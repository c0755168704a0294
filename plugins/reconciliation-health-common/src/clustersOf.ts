import type { PlanStep } from 'reconciliation-health-engine';
import type { OperationSummary } from './operations';

/**
 * All the clusters that a plan or an operation works in, first the one where it was asked for.
 * @public
 */
export function clustersOf({
  cluster,
  otherClusters = [],
}: Pick<OperationSummary, 'cluster' | 'otherClusters'>): string[] {
  return [cluster, ...otherClusters];
}

/**
 * Where a step of a plan for cluster `own` writes or looks. Only a wait can be in several.
 * @public
 */
export function clustersOfStep(step: PlanStep, own: string): string[] {
  const watched =
    step.verb === 'wait' &&
    (step.until.type === 'gone' || step.until.type === 'stays-gone')
      ? step.until.refs
      : [];
  const refs = watched.length > 0 ? watched : [step.ref];
  return [...new Set(refs.map(({ cluster = own }) => cluster))].sort();
}
