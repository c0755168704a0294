import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { defineRule } from '../rule/Rule';
import { claimUnusable } from './claimUnusable';
import { crashLoop } from './crashLoop';
import { imagePull } from './imagePull';
import { missingConfig } from './missingConfig';
import { multiAttach } from './multiAttach';
import { neverReady } from './neverReady';
import { onDeadNode } from './nodeNotReady';
import { notScheduled } from './notScheduled';
import { createError, mountFailed, slowStart } from './notStarting';
import { podProblems } from './podProblems';
import type { PodCheck } from './PodTrouble';
import { sidecarOutlivesWork } from './sidecarOutlivesWork';

/** In the order of a pod's life: the first thing that stops it is its cause. */
const checks: readonly PodCheck[] = [
  claimUnusable,
  notScheduled,
  onDeadNode,
  missingConfig,
  multiAttach,
  mountFailed,
  imagePull,
  createError,
  crashLoop,
  slowStart,
  sidecarOutlivesWork,
  neverReady,
];

export const podNotRunning = defineRule({
  id: 'pod-not-running',
  kinds: [Pod],
  check(pod, context) {
    if (pod.deletionTimestamp || isFinishedPod(pod)) return undefined;
    for (const check of checks) {
      const trouble = check(pod, context);
      if (trouble) return podProblems(context.graph, pod, trouble);
    }
    return undefined;
  },
});
