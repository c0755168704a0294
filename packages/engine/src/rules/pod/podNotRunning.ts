import { defineRule } from '../../evaluation/Rule';
import { workloadPathTo } from '../../graph/workloadLinks';
import { isFinishedPod, Pod } from '../../kinds/workloads';
import type { PodCheck } from '../../pod/PodTrouble';
import { titled } from '../../util/wording';
import { crashLoop } from './crashLoop';
import { imagePull } from './imagePull';

/** In the order of a pod's life: the first thing that stops it is its cause. */
const checks: readonly PodCheck[] = [imagePull, crashLoop];

export const podNotRunning = defineRule({
  id: 'pod-not-running',
  kinds: [Pod],
  check(pod, context) {
    if (pod.deletionTimestamp || isFinishedPod(pod)) return undefined;
    for (const check of checks) {
      const trouble = check(pod, context);
      if (!trouble) continue;
      const { predicate, sharedCause, chain = [], ...rest } = trouble;
      const [subject, ...below] = workloadPathTo(context.graph, pod);
      return {
        ...rest,
        severity: 'warning',
        subject,
        chain: [...below, ...chain],
        involves: below,
        cause: sharedCause,
        summary: `${titled(subject)} ${predicate}`,
      };
    }
    return undefined;
  },
});
