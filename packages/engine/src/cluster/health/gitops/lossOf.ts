import type { Ref } from '../../../model/Ref';
import { conditionOf } from '../../../model/util/conditions';
import { oncePerPair } from '../../../model/util/oncePer';
import { hasLasted, MINUTE, SECOND, stampOf } from '../../../model/util/time';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import { type GitOpsRoot, inventoryOf } from '../../graph/inventoryOf';
import type { RuleContext } from '../../graph/RuleContext';
import {
  Application,
  isFrozen,
  isSyncRunning,
} from '../../kinds/argo/Application';
import { Namespace } from '../../kinds/core/Namespace';
import { Secret } from '../../kinds/core/Secret';
import { fluxHealth } from '../../kinds/flux/fluxHealth';
import { HelmRelease } from '../../kinds/flux/HelmRelease';
import { isRun } from '../../kinds/workloads/isRun';
import { isOnItsWayOut } from './isDecommissioning';
import { openFailureOf } from './openFailureOf';
import { justNow, recall } from './recall';

/** Each kind has its own watch, and an object may be deleted just to be created again. */
const ABSENCE_GRACE = 15 * SECOND;
/** A dump is read kind by kind, so it may have the end of a sync and not yet its objects. */
const SETTLING_TIME = MINUTE;

function isGone(graph: ClusterGraph, ref: Ref): boolean {
  // Of all Secrets, at most Helm's records are read.
  if (isRun(ref) || (ref.kind === Secret.kind && !ref.group)) return false;
  // A manifest may give a namespace to an object that has none.
  if (!graph.isAbsent(ref) || graph.find({ ...ref, namespace: undefined }))
    return false;
  const home = graph.of(ref);
  return ref.kind === Namespace.kind && !ref.group
    ? home.contentsOf(ref.name).length === 0
    : !home.get(Namespace, undefined, ref.namespace)?.deletionTimestamp;
}

function isSame(a: Partial<Ref>, b: Partial<Ref>): boolean {
  return a.kind === b.kind && a.name === b.name && a.namespace === b.namespace;
}

/** What a root lists and should exist, but was looked for and is not there. */
export function absentMembersOf(root: GitOpsRoot, graph: ClusterGraph): Ref[] {
  const absent = inventoryOf(graph, root).filter(ref => isGone(graph, ref));
  if (!Application.is(root) || absent.length === 0) return absent;
  const passing = (root.status.resources ?? []).filter(
    ({ hook, requiresPruning }) => hook || requiresPruning,
  );
  return absent.filter(ref => !passing.some(one => isSame(one, ref)));
}

/** An Application lists what Git asks for, whether or not a sync has brought it yet. */
function wasApplied({ status }: Application, ref: Ref): boolean {
  const { resources = [], operationState, sync, health } = status;
  if (resources.some(one => isSame(one, ref) && one.status === 'Synced'))
    return true;
  const results = operationState?.syncResult?.resources;
  if (!results) return Boolean(operationState) || health?.status === 'Healthy';
  // Self-healing and `ApplyOutOfSyncOnly` report only what differed.
  return Boolean(
    results.some(one => isSame(one, ref) && one.status === 'Synced') ||
      (sync?.isOfLastSync && operationState.phase === 'Succeeded'),
  );
}

/** Only a root that says it is well is checked. One that fails, or is suspended, has a story of its own. */
function stanceOf(
  root: GitOpsRoot,
  context: RuleContext,
): { stance: 'well' | 'busy'; appliedAt?: string } | undefined {
  if (openFailureOf(root, context)) return undefined;
  if (Application.is(root)) {
    const { conditions = [], operationState } = root.status;
    if (
      isFrozen(root) ||
      conditions.some(({ type }) => type?.endsWith('Error'))
    )
      return undefined;
    return {
      stance: root.spec.operation || isSyncRunning(root) ? 'busy' : 'well',
      appliedAt: operationState?.finishedAt,
    };
  }
  const health = HelmRelease.is(root)
    ? HelmRelease.health(root, context)
    : fluxHealth(root);
  if (health !== 'healthy' && health !== 'progressing') return undefined;
  return {
    stance: health === 'healthy' ? 'well' : 'busy',
    appliedAt: conditionOf(root, 'Ready')?.lastTransitionTime,
  };
}

export interface Loss {
  /** Applied once, and gone since. */
  missing: Ref[];
  /** Still to be brought by a sync. */
  unsynced: Ref[];
  since?: string;
  /** Something has been missing for long enough. */
  isReported: boolean;
}

function findLoss(root: GitOpsRoot, context: RuleContext): Loss | undefined {
  const absent = absentMembersOf(root, context.graph);
  const claim = absent.length > 0 && stanceOf(root, context);
  if (!claim || isOnItsWayOut(root, context)) return undefined;
  const known = recall(root, context).loss;
  const missing = absent.filter(
    ref => !Application.is(root) || wasApplied(root, ref),
  );
  // An attempt keeps a finding from opening, but only the object's return closes it.
  if (claim.stance === 'busy')
    return known?.isReported
      ? { ...known, missing: absent, unsynced: [] }
      : undefined;
  const unsynced = absent.filter(ref => !missing.includes(ref));
  if (missing.length === 0) return { missing, unsynced, isReported: false };
  const isSettled = hasLasted(claim.appliedAt, SETTLING_TIME, context.now);
  const since = known
    ? known.since
    : justNow(context) ?? (isSettled ? undefined : stampOf(context.now));
  const isReported = hasLasted(since, ABSENCE_GRACE, context.now);
  return { missing, unsynced, since, isReported };
}

const lossIn = oncePerPair((context: RuleContext, root: GitOpsRoot) =>
  findLoss(root, context),
);

/** What is absent of all that a root lists while it says that it is well. */
export function lossOf(
  root: GitOpsRoot,
  context: RuleContext,
): Loss | undefined {
  return lossIn(context, root);
}
