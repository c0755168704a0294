import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import type { Problem } from '../rule/Problem';

/** Why one pod does not run, before it is put in terms of the pod's workload. */
export interface PodTrouble<Code extends string>
  extends Pick<
    Problem<Code>,
    | 'code'
    | 'evidence'
    | 'advice'
    | 'since'
    | 'waitsOn'
    | 'stops'
    | 'chain'
    | 'role'
    | 'title'
    | 'recovering'
    | 'changesAt'
  > {
  /** Follows the workload's name: "cannot start: the image … cannot be pulled." */
  predicate: string;
  /** Names a cause that several workloads can share, such as an image. Without it, each workload is a finding. */
  sharedCause?: string;
}

export type PodCheck<Code extends string> = (
  pod: Pod,
  context: RuleContext,
) => PodTrouble<Code> | undefined;
