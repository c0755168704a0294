import type { Commit } from './Change';
import type { Action } from './Finding';
import type { Health } from './Health';
import type { Ref } from './Ref';

/**
 * One of a component's objects, in its place in the tree.
 * @public
 */
export interface RunningObject {
  ref: Ref;
  /** The index of the object that it hangs from, which comes before it. */
  parent?: number;
  health: Health;
  /** It is on the way from a finding's symptom to its cause. */
  inFailingChain?: boolean;
  /** A word or two, such as `CrashLoopBackOff` or `revision 3`. */
  state?: string;
  ready?: { count: number; wanted: number };
  restarts?: number;
  images?: string[];
  /** Its name and version. */
  chart?: string;
  /** What a GitOps object last applied, or a source last fetched. */
  commit?: Commit;
  /** For a route or a Service: the indexes of the Services or workloads that it sends requests to. */
  leadsTo?: number[];
  /** The actions that it is in a state for. */
  actions?: Action[];
}
