import type { ClusterObject } from '../../../model/ClusterObject';
import type { Health } from '../../../model/Health';
import { type GitOpsRoot, isGitOpsRoot } from '../../graph/inventoryOf';
import type { RuleContext } from '../../graph/RuleContext';
import { Application } from '../../kinds/argo/Application';
import { driftOf } from '../../kinds/flux/driftOf';
import { HelmRelease } from '../../kinds/flux/HelmRelease';
import { isOnItsWayOut } from './isDecommissioning';
import { lastingDriftOf } from './lastingDriftOf';
import { lossOf } from './lossOf';
import { openFailureOf } from './openFailureOf';
import { outageOf } from './outageOf';
import { isReconciled } from './Reconciled';

function hasDrifted(root: GitOpsRoot, context: RuleContext): boolean {
  if (Application.is(root))
    return lastingDriftOf(root, context)?.isOnlyLeftovers === false;
  return (
    HelmRelease.is(root) &&
    driftOf(root, context.now) !== undefined &&
    !isOnItsWayOut(root, context)
  );
}

/** A GitOps object's own word, as far as the rest of the cluster bears it out. */
export function provenHealth(
  object: ClusterObject,
  stated: Health,
  context: RuleContext,
): Health {
  if (!isReconciled(object) || stated === 'suspended' || stated === 'degraded')
    return stated;
  const root = isGitOpsRoot(object) ? object : undefined;
  const loss = root && lossOf(root, context);
  if (
    loss?.isReported ||
    openFailureOf(object, context) ||
    (root && stated === 'healthy' && hasDrifted(root, context))
  )
    return 'degraded';
  const outage = outageOf(object, context);
  if (outage && outage.state !== 'unready') return 'unknown';
  return loss && stated === 'healthy' ? 'progressing' : stated;
}
