import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { lossOf } from '../../cluster/health/gitops/lossOf';
import { hasUnobservedSpec } from '../../cluster/health/gitops/neglectOf';
import { openFailureOf } from '../../cluster/health/gitops/openFailureOf';
import {
  memoryKeyOf,
  recall,
  suspensionOf,
} from '../../cluster/health/gitops/recall';
import {
  type Reconciled,
  reconciledIn,
} from '../../cluster/health/gitops/Reconciled';
import { selfHealLoopOf } from '../../cluster/health/gitops/selfHealLoopOf';
import { Application } from '../../cluster/kinds/argo/Application';
import type {
  GitOpsMemory,
  GitOpsRecollection,
} from '../../model/GitOpsMemory';
import { stampOf } from '../../model/util/time';
import { currentErrorOf } from './applicationError';

/** Nothing where there is nothing to remember. */
export function recollectionOf(
  object: Reconciled,
  context: RuleContext,
): GitOpsRecollection | undefined {
  const known = recall(object, context);
  const loss = isGitOpsRoot(object) ? lossOf(object, context) : undefined;
  const application = Application.is(object) ? object : undefined;
  const error = application && currentErrorOf(application, context);
  const recollection = {
    failure: openFailureOf(object, context),
    error: error && { since: error.since, isReported: error.stands },
    selfHealLoopSince:
      application && selfHealLoopOf(application, context)?.since,
    loss: loss?.missing.length
      ? { since: loss.since, isReported: loss.isReported }
      : undefined,
    suspension: suspensionOf(object, context),
    unobservedSince: hasUnobservedSpec(object)
      ? known.unobservedSince ?? stampOf(context.now)
      : undefined,
  };
  return Object.values(recollection).some(Boolean) ? recollection : undefined;
}

/**
 * What to pass to the next evaluation as `observations.gitOps`, so that a failure keeps its finding and its start
 * while its controller retries it or rewords it.
 * @public
 */
export function observeGitOps(context: RuleContext): GitOpsMemory {
  return new Map(
    context.graph.clusters.flatMap(reconciledIn).flatMap(object => {
      const recollection = recollectionOf(object, context);
      return recollection ? [[memoryKeyOf(object), recollection] as const] : [];
    }),
  );
}
