import type { Node } from '../../cluster/kinds/core/Node';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Evidence } from '../../model/Finding';

export interface Refusal {
  /** Follows "no node": "has the label `a=b`". */
  clause: string;
  evidence?: Evidence[];
  advice: string;
  /** Waiting for other pods to end cannot cure it. */
  isFixed?: boolean;
}

/** One thing that a pod demands of its node. */
export interface Constraint {
  /** "its node selector `a=b`" */
  name: string;
  /** The objects that impose it. */
  chain?: ClusterObject[];
  admits(node: Node): boolean;
  /** Says why none of the nodes that were still in question will do. */
  explain(nodes: readonly Node[]): Refusal;
}
