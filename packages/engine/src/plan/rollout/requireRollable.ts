import { isOnItsWayOut } from '../../cluster/health/gitops/isDecommissioning';
import { pauseFieldOf } from '../../cluster/health/gitops/Reconciled';
import { titled } from '../../cluster/kinds/named';
import {
  isRolling,
  type Rolling,
  strategyOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { code } from '../../model/util/wording';
import { Draft } from '../draft/Draft';

function whyItWouldNotRoll(
  draft: Draft,
  workload: Rolling,
): string | undefined {
  if (isOnItsWayOut(workload, draft.context))
    return 'is being deleted or decommissioned';
  if (pauseFieldOf(workload))
    return 'is paused, so no pod would be replaced. Resume it first';
  return strategyOf(workload).type === 'OnDelete'
    ? `has the strategy ${code(
        'OnDelete',
      )}, so no pod would be replaced. Delete its pods one by one instead`
    : undefined;
}

/** For an action that changes a workload's template. Gives the workload, if the target is one. */
export function requireRollable(
  draft: Draft,
  target: ClusterObject,
): Rolling | undefined {
  if (!isRolling(target)) {
    draft.block(
      'not-applicable',
      `${code(
        draft.request.action,
      )} takes a Deployment, a StatefulSet or a DaemonSet, not a ${
        target.kind
      }.`,
      target,
    );
    return undefined;
  }
  const reason = whyItWouldNotRoll(draft, target);
  if (reason)
    draft.block('not-applicable', `${titled(target)} ${reason}.`, target);
  return target;
}
