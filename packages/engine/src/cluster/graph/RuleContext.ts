import type { KindConvention } from '../../model/KindConvention';
import type { Observations } from '../../model/Observations';
import type { ClusterGraph } from './ClusterGraph';

/** @public */
export interface RuleContext {
  graph: ClusterGraph;
  /** Milliseconds since the epoch. Rules never read a clock themselves. */
  now: number;
  /** By `kindKey`. */
  conventions: ReadonlyMap<string, KindConvention>;
  observations: Observations;
}
