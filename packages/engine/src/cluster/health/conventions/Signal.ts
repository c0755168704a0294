import type { Condition } from '../../../model/ClusterObject';

/**
 * - `failed`: it says so.
 * - `unready`: it does not work, and does not say that it is on its way.
 * - `incomplete`: a part or a count is behind, which does not excuse being unready.
 * - `doubtful`: a detail looks wrong, which is too little for an alarm and too much for `healthy`.
 */
export type Meaning =
  | 'failed'
  | 'paused'
  | 'working'
  | 'unready'
  | 'incomplete'
  | 'doubtful'
  | 'fine';

/** What one condition or field of a status says. */
export interface Signal {
  meaning: Meaning;
  condition?: Condition;
  /** A dotted path below `status`. */
  field?: string;
}
