import { RuleContext } from '../../cluster/graph/RuleContext';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { objectHealth } from '../../cluster/health/objectHealth';
import { named, titled } from '../../cluster/kinds/named';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { isFinishedPod, isLivePod } from '../../cluster/kinds/workloads/Pod';
import { replicatedHealth } from '../../cluster/kinds/workloads/replicated';
import { ClusterObject } from '../../model/ClusterObject';
import { isOutdated } from '../../model/util/conditions';
import { SECOND } from '../../model/util/time';
import { listed } from '../../model/util/wording';
import { WaitCondition, WaitOutcome } from '../draft/Plan';
import { done, failed, waiting } from '../waits/outcomes';
import { worstAmong } from '../waits/podOutcomes';
import { isSwitchedOff } from './switches';

function switchedOnAgain(workloads: readonly ClusterObject[]): WaitOutcome {
  return failed(
    `Something has switched ${listed(
      workloads.map(named),
    )} on again, so the trial ends and nothing is removed.`,
  );
}

export function offOutcome(
  workload: ClusterObject,
  { graph }: RuleContext,
): WaitOutcome {
  if (!isSwitchedOff(workload)) return switchedOnAgain([workload]);
  if (isOutdated(workload))
    return waiting('Its controller has not seen the change yet.');
  const pods = podsOf(graph, workload).filter(pod => !isFinishedPod(pod));
  return pods.length > 0
    ? waiting(`Still there: ${listed(pods.map(named))}.`)
    : done('It has no pod.');
}

export function onOutcome(
  workload: ClusterObject,
  context: RuleContext,
): WaitOutcome {
  const health = objectHealth(workload, context);
  const trouble = worstAmong(
    podsOf(context.graph, workload).filter(isLivePod),
    context.now,
  );
  if (trouble) return trouble;
  // A Deployment that was paused says no more than that.
  const isUp =
    health === 'healthy' ||
    (health === 'suspended' &&
      Deployment.is(workload) &&
      replicatedHealth(workload) === 'healthy');
  return isUp
    ? done(`${titled(workload)} is healthy.`)
    : waiting(`${titled(workload)} is not ready yet.`);
}

/** `found` holds what exists under the names of its `refs`. */
export function trialOutcome(
  { seconds, refs }: Extract<WaitCondition, { type: 'trial' }>,
  found: readonly ClusterObject[],
  waitedMs: number,
): WaitOutcome {
  const lost = refs.filter(
    ref =>
      !found.some(
        ({ uid, deletionTimestamp }) => uid === ref.uid && !deletionTimestamp,
      ),
  );
  if (lost.length > 0)
    return failed(
      `Something has deleted ${listed(lost.map(named))}, so the trial ends.`,
    );
  const running = found.filter(workload => isSwitchedOff(workload) === false);
  if (running.length > 0) return switchedOnAgain(running);
  return waitedMs < seconds * SECOND
    ? waiting('It is switched off, and nothing has been removed.')
    : done('The trial is over.');
}
