import { SECOND, timeOf } from '../../../model/util/time';
import { isReadyPod, Pod } from './Pod';
import { containersOf, lengthOfRun } from './containersOf';

/** Start times are in whole seconds, and a kubelet reports an exit a moment late. */
const SLACK = 3 * SECOND;

/** When a pod will have run clearly longer than before its last crash. Never, for one that is not ready. */
export function outlastsCrashAt(pod: Pod): number {
  if (!isReadyPod(pod)) return Infinity;
  return Math.max(
    0,
    ...containersOf(pod).map(({ role, status: { state, lastState } }) => {
      const last = lastState?.terminated;
      if (role === 'init' || !last?.exitCode) return 0;
      return state?.running
        ? timeOf(state.running.startedAt ?? last.finishedAt) +
            1.5 * lengthOfRun(last) +
            SLACK
        : Infinity;
    }),
  );
}
