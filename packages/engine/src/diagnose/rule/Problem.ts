import type { ClusterObject } from '../../model/ClusterObject';
import type { Evidence, Finding, Severity } from '../../model/Finding';
import { Ref } from '../../model/Ref';

/**
 * What one rule sees wrong with one object. Problems that share a cause are folded into one finding.
 * @public
 */
export interface Problem<Code extends string = string> {
  code: Code;
  severity: Severity;
  /** The object in trouble. Choose one that outlives restarts: the workload, not its pod. */
  subject: ClusterObject;
  /** Leads on from the subject down to the cause. */
  chain?: ClusterObject[];
  /** The chain stays when another problem explains this one. Otherwise it is only a guess, and gives way. */
  keepsChain?: boolean;
  /** Other objects that suffer. The finding shows on their entities too, and whatever waits on them folds into it. */
  involves?: ClusterObject[];
  /** The finding shows on these objects' entities too, though it explains nothing that waits on them. */
  showsOn?: ClusterObject[];
  /** The absent objects that it is about. They say in which environment it is. */
  missing?: Ref[];
  /** Problems with the same code and cause are one finding. The default is the subject. */
  cause?: string;
  summary: string;
  /** For a `cause` that several share: what is wrong, in a sentence that names none of those who suffer. */
  title?: string;
  /** What it means for users, as a sentence. A finding ends with that of its worst problem. */
  impact?: string;
  evidence?: Evidence[];
  advice: string;
  /** Only what can help, best first. */
  actions?: Finding['actions'];
  since?: string;
  /** What failed is ready again, and has yet to stay so. */
  recovering?: boolean;
  /** When time alone will change it, in milliseconds since the epoch. A scanner looks again then. */
  changesAt?: number;
  /** The problems of these objects explain this one. */
  waitsOn?: ClusterObject[];
  /**
   * - `symptom` (the default) folds into the problems that it waits on, and stands alone if there are none.
   * - `echo` folds too, but alone it is an ordinary wait and is dropped.
   * - `lasting` stays even once those are fixed, so it keeps its own code and takes them in as its explanation.
   *   One that also holds up others stays a finding of its own.
   * - `latent` is reported only if another problem waits on it.
   */
  role?: 'symptom' | 'echo' | 'lasting' | 'latent';
  /**
   * What it stops, `running` by default. A failed Job does not explain why that Job cannot be deleted, so only problems
   * that stop the same thing fold together. One that stops `nothing`, as any `info` does, never explains another.
   * One that stops `serving` follows from what does not run, and explains only its like.
   */
  stops?: 'running' | 'serving' | 'deleting' | 'both' | 'nothing';
}
