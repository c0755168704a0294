import type { Ref } from '../../../model/Ref';
import { isOlder, MINUTE } from '../../../model/util/time';
import { inventoryOf } from '../../graph/inventoryOf';
import type { RuleContext } from '../../graph/RuleContext';
import {
  type Application,
  isSyncPaused,
  isSyncRunning,
} from '../../kinds/argo/Application';
import { isRun } from '../../kinds/workloads/isRun';
import { isOnItsWayOut } from './isDecommissioning';
import { selfHealLoopOf } from './selfHealLoopOf';

/** Longer than the longest pause between two attempts at self-healing. */
const DRIFT_GRACE = 15 * MINUTE;

export interface ApplicationDrift {
  /**
   * - `looping`: self-healing does not last.
   * - `uncorrected`: auto-sync is on and does nothing.
   * - `manual`: auto-sync is off, and the cluster differs from what was last synced.
   */
  form: 'looping' | 'uncorrected' | 'manual';
  resources: Partial<Ref>[];
  /** All that differs has left Git, and only waits to be pruned. */
  isOnlyLeftovers: boolean;
  since?: string;
}

function formOf(
  application: Application,
  now: number,
): ApplicationDrift['form'] | undefined {
  const { spec, status, creationTimestamp } = application;
  const { automated } = spec.syncPolicy ?? {};
  const { phase, finishedAt = creationTimestamp } = status.operationState ?? {};
  if (
    spec.operation ||
    isSyncRunning(application) ||
    status.sync?.status !== 'OutOfSync' ||
    !isOlder(finishedAt, DRIFT_GRACE, now)
  )
    return undefined;
  if (automated && automated.enabled !== false) return 'uncorrected';
  // With a newer commit, it only waits for someone to sync it.
  return phase === 'Succeeded' && status.sync.isOfLastSync
    ? 'manual'
    : undefined;
}

export function lastingDriftOf(
  application: Application,
  context: RuleContext,
): ApplicationDrift | undefined {
  const { graph, now } = context;
  const loop = selfHealLoopOf(application, context);
  const form = loop ? 'looping' : formOf(application, now);
  if (!form || isSyncPaused(application) || isOnItsWayOut(application, context))
    return undefined;
  const { resources = [], operationState } = application.status;
  const differing = resources.filter(({ status }) => status === 'OutOfSync');
  const leaving = inventoryOf(graph, application)
    .flatMap(ref => graph.find(ref) ?? [])
    .filter(member => isOnItsWayOut(member, context));
  // Between two rounds of a loop nothing differs, and the last heal tells what did.
  const suspects =
    loop && differing.length === 0
      ? (operationState?.syncResult?.resources ?? []).filter(
          ({ hookType }) => !hookType,
        )
      : differing;
  // A TTL removes a finished Job, and a decommission pauses what it is about to remove.
  const culprits = suspects.filter(
    one =>
      (form === 'uncorrected' || !isRun(one)) &&
      !leaving.some(({ kind, name }) => kind === one.kind && name === one.name),
  );
  if (suspects.length > 0 && culprits.length === 0) return undefined;
  return {
    form,
    resources: culprits,
    isOnlyLeftovers:
      differing.length > 0 && differing.every(one => one.requiresPruning),
    since: loop?.since,
  };
}
