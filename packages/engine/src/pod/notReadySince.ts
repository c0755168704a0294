import type { Pod } from '../kinds/workloads';
import { falseCondition } from '../util/conditions';

export function notReadySince(pod: Pod): string | undefined {
  return (
    falseCondition(pod, 'Ready')?.lastTransitionTime ??
    pod.status.startTime ??
    pod.creationTimestamp
  );
}
