import type { Problem } from '../evaluation/Problem';
import type { RuleContext } from '../evaluation/Rule';
import type { Pod } from '../kinds/workloads';

/** Why one pod does not run, before it is put in terms of the pod's workload. */
export interface PodTrouble
  extends Pick<
    Problem,
    'code' | 'evidence' | 'advice' | 'since' | 'waitsOn' | 'stops' | 'chain'
  > {
  /** Follows the workload's name: "cannot start: the image … cannot be pulled." */
  predicate: string;
  /** Names a cause that several workloads can share, such as an image. Without it, each workload is a finding. */
  sharedCause?: string;
}

export type PodCheck = (
  pod: Pod,
  context: RuleContext,
) => PodTrouble | undefined;
