import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { falseCondition } from '../../model/util/conditions';

export function notReadySince(pod: Pod): string | undefined {
  return (
    falseCondition(pod, 'Ready')?.lastTransitionTime ??
    pod.status.startTime ??
    pod.creationTimestamp
  );
}
