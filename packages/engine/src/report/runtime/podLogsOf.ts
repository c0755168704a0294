import {
  containersOf,
  type PodContainer,
} from '../../cluster/kinds/workloads/containersOf';
import { Pod, type Termination } from '../../cluster/kinds/workloads/Pod';
import { describeTermination } from '../../diagnose/pods/containerExit';
import type { ClusterObject } from '../../model/ClusterObject';

/**
 * The runs of a pod's containers that can have a log, those of a failing container first.
 * @public
 */
export function podLogsOf(
  pod: ClusterObject,
): { container: string; previous: boolean; state: string; hasLog: boolean }[] {
  const containers = Pod.is(pod) ? containersOf(pod) : [];
  const hasFailed = ({ status: { state, lastState } }: PodContainer) =>
    Number(Boolean((state?.terminated ?? lastState?.terminated)?.exitCode));
  // An exit message is left to the finding. It can be the end of the log.
  const ended = (exit: Termination) =>
    `It ${describeTermination({ ...exit, message: undefined })}.`;
  return containers
    .sort((a, b) => hasFailed(b) - hasFailed(a))
    .flatMap(({ name: container, status: { state, lastState } }) => {
      const last = lastState?.terminated;
      // While it waits to restart, the kubelet answers with the previous run for both.
      const current = state?.terminated
        ? ended(state.terminated)
        : state?.running && 'It is running.';
      return [
        {
          container,
          previous: false,
          hasLog: Boolean(current),
          state:
            current ??
            `It is waiting (${state?.waiting?.reason ?? 'not started'}).`,
        },
        ...(last
          ? [{ container, previous: true, hasLog: true, state: ended(last) }]
          : []),
      ];
    });
}
