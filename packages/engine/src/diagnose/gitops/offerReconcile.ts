import {
  isSuspended,
  pauseOf,
  type Reconciled,
} from '../../cluster/health/gitops/Reconciled';
import { Application } from '../../cluster/kinds/argo/Application';
import type { Finding } from '../../model/Finding';

/** For trouble that another attempt can end, once its cause outside Git has been put right. */
export function offerReconcile(
  target: Reconciled,
  canHelp = true,
): Finding['actions'] {
  const isBusy = Application.is(target) && target.spec.operation;
  return canHelp && !isBusy && !isSuspended(target) && !pauseOf(target)
    ? [{ action: 'reconcile', target }]
    : [];
}
