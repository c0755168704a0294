import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { Job } from '../cluster/kinds/workloads/Job';
import { buildContext } from '../diagnose/buildContext';
import type { ClusterObject } from '../model/ClusterObject';
import type { Action } from '../model/Finding';
import { toRef } from '../model/Ref';
import type { Snapshot } from '../model/Snapshot';
import { compareText, isDefined } from '../model/util/collections';
import { runToEnd } from '../model/util/runToEnd';
import { code } from '../model/util/wording';
import { isTerminal } from './actions/jobSteps';
import { planDecommission } from './actions/planDecommission';
import { planFinalize } from './actions/planFinalize';
import { planPurgeData } from './actions/planPurgeData';
import { planPurgeJob } from './actions/planPurgeJob';
import { planReattachData } from './actions/planReattachData';
import { planReleaseClaim } from './actions/planReleaseClaim';
import { planRerunJob } from './actions/planRerunJob';
import { planRetryRelease } from './actions/planRetryRelease';
import { planUninstallRelease } from './actions/planUninstallRelease';
import { type Component, componentOf } from './component/componentOf';
import { Draft } from './Draft';
import {
  findTargets,
  kindOfTarget,
  type TargetKind,
  type Targets,
} from './findTargets';
import { fingerprintOf } from './fingerprintOf';
import { guardRemoval } from './guards/guardRemoval';
import { guardTouched } from './guards/guardTouched';
import type { PlanRequest, PlanResult } from './PlanRequest';
import { sortedRefs } from './waitSteps';

type Planner = (draft: Draft) => Targets<ClusterObject>;

function forOneTarget<T extends ClusterObject>(
  kind: TargetKind<T>,
  plan: (draft: Draft, target: T) => void,
): Planner {
  return draft => {
    if (!draft.request.target) {
      draft.block(
        'not-applicable',
        `${code(draft.request.action)} needs a ${kind.kind} as its target.`,
      );
      return { targets: [] };
    }
    const found = findTargets(draft, kind);
    for (const target of found.targets) plan(draft, target);
    return found;
  };
}

/** A component is named by its root, or else by its entity. */
function forComponent(
  plan: (draft: Draft, component: Component) => void,
): Planner {
  return draft => {
    const { target, entity, action } = draft.request;
    const found = target
      ? findTargets(draft, kindOfTarget(draft))
      : { targets: [] };
    if (!target && !entity)
      draft.block(
        'not-applicable',
        `${code(action)} needs an entity or a root object.`,
      );
    else if (!target || found.targets.length > 0)
      plan(draft, componentOf(draft, found.targets[0]));
    return found;
  };
}

const purgeJobs: Planner = draft => {
  const { target, entity } = draft.request;
  const found = findTargets(draft, Job);
  if (!target)
    for (const namespace of entity?.selection.namespaces ?? [undefined])
      draft.requireRead(Job, namespace);
  const targets = target
    ? found.targets
    : found.targets.filter(
        job => isTerminal(draft, job) && !job.deletionTimestamp,
      );
  if (targets.length > 0) planPurgeJob(draft, targets);
  else if (!target)
    draft.block('not-applicable', 'There is no finished Job to purge.');
  return { ...found, targets };
};

const planners: Record<Action, Planner> = {
  'purge-job': purgeJobs,
  'rerun-job': forOneTarget(Job, planRerunJob),
  'release-claim': forOneTarget(PersistentVolumeClaim, planReleaseClaim),
  'retry-release': forOneTarget(HelmRelease, planRetryRelease),
  'uninstall-release': forOneTarget(HelmRelease, planUninstallRelease),
  decommission: forComponent(planDecommission),
  finalize: forComponent(planFinalize),
  'reattach-data': draft =>
    forOneTarget(kindOfTarget(draft), planReattachData)(draft),
  'purge-data': draft =>
    forOneTarget(kindOfTarget(draft), planPurgeData)(draft),
};

/**
 * The actions that can be planned.
 * @public
 */
export const plannableActions = Object.keys(planners) as readonly Action[];

export function startDraft(
  snapshot: Snapshot,
  request: PlanRequest,
  now: Date,
): Draft {
  return new Draft(
    runToEnd(
      buildContext(snapshot, {
        now,
        conventions: request.conventions,
        gitOpsNamespaces: request.gitOpsNamespaces,
      }),
    ),
    request,
  );
}

/**
 * Works out what an action would do. It only reads the snapshot, and says in `needs` what else it wants read.
 * @public
 */
export function makePlan(
  snapshot: Snapshot,
  request: PlanRequest,
  now: Date,
): PlanResult {
  const { action, target, entity } = request;
  const draft = startDraft(snapshot, request, now);
  const planner = plannableActions.includes(action)
    ? planners[action]
    : undefined;
  if (!planner)
    draft.block('not-applicable', `There is no action ${code(action)}.`);
  const { targets, refusal: notOurs } = planner?.(draft) ?? { targets: [] };

  guardRemoval(draft);
  const patched = draft.steps
    .map(step =>
      step.verb === 'patch' ? draft.graph.find(step.ref) : undefined,
    )
    .filter(isDefined);
  const noConsent = guardTouched(
    draft,
    new Set([...targets, ...draft.removal, ...patched]),
  );
  const refusal = notOurs ?? noConsent;
  const blockers = [...(refusal ? [refusal] : []), ...draft.blockers];
  const unknownEffects = [...draft.unknownEffects.values()].sort((a, b) =>
    compareText(a.name, b.name),
  );
  return {
    plan: {
      action,
      ...(target && targets[0] ? { target: toRef(targets[0]) } : {}),
      confirmation: target?.name ?? entity?.name ?? action,
      blockers,
      warnings: [
        ...draft.warnings,
        ...unknownEffects.map(({ message }) => ({
          code: 'unknown-effect',
          message,
        })),
      ],
      steps: blockers.length > 0 ? [] : draft.steps,
      removes: action === 'retry-release' ? [] : sortedRefs(draft.removal),
      volumes: draft.volumes,
      unknownEffects,
      ...(draft.component ? { component: draft.component } : {}),
    },
    blockers,
    refusal,
    needs: [...draft.needs.values()],
    fingerprint: fingerprintOf(draft),
  };
}
