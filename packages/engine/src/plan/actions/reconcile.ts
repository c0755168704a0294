import {
  readsSources,
  retainsVolumes,
  rootKinds,
} from '../../access/ActionAccess';
import { need } from '../../access/needs';
import {
  isReconciled,
  isSuspended,
  pauseOf,
  type Reconciled,
} from '../../cluster/health/gitops/Reconciled';
import { isDecommissioning } from '../../cluster/health/gitops/isDecommissioning';
import {
  Application,
  syncsAutomatically,
} from '../../cluster/kinds/argo/Application';
import {
  isOnlyAddress,
  fluxSourceKinds,
} from '../../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { currentStallOf } from '../../cluster/kinds/flux/classifyRelease';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { code } from '../../model/util/wording';
import { cannotRenderGit } from '../component/argoParents';
import { dataWhileWaking } from '../data/dataWhileWaking';
import { Draft, type DraftStep } from '../draft/Draft';
import { forOneTarget, kindOfTarget } from '../draft/findTargets';
import {
  prunesInSync,
  refreshSteps,
  syncStep,
  waitForSync,
} from '../waking/argoSteps';
import { fetchSteps } from '../waking/fetchSteps';
import { type FluxObject, fluxPassSteps } from '../waking/fluxSteps';
import { noteNextPass } from '../waking/noteNextPass';
import type { PlannableAction } from './ActionDefinition';

function requireAttended(draft: Draft, object: Reconciled): void {
  if (object.deletionTimestamp || isDecommissioning(object, draft.context))
    draft.block(
      'not-applicable',
      `${titled(object)} is being deleted or decommissioned.`,
      object,
    );
  else if (isSuspended(object) || pauseOf(object))
    draft.block(
      'suspended',
      `${titled(object)} is ${
        pauseOf(object) ? 'paused' : 'suspended'
      }. Resume it instead.`,
      object,
    );
  else if (isOnlyAddress(object))
    draft.block(
      'not-applicable',
      `${titled(
        object,
      )} is only an address. Reconcile the release that uses it.`,
      object,
    );
}

/** Argo CD refuses that only to its own automatic sync. */
function guardAgainstEmptying(draft: Draft, application: Application): void {
  const members = (application.status.resources ?? []).filter(
    ({ hook }) => !hook,
  );
  if (
    prunesInSync(application) &&
    !application.spec.syncPolicy?.automated?.allowEmpty &&
    !cannotRenderGit(application) &&
    members.length > 0 &&
    members.every(({ requiresPruning }) => requiresPruning)
  )
    draft.block(
      'would-remove-all',
      `Git has nothing left for ${named(
        application,
      )}, so a sync would remove all its objects. To do that, decommission it.`,
      application,
    );
}

function argoSteps(draft: Draft, application: Application): DraftStep[] {
  if (!draft.confirmed && application.spec.operation)
    draft.block(
      'action-running',
      `${titled(
        application,
      )} is syncing. Wait for the outcome, or terminate that in Argo CD.`,
      application,
    );
  guardAgainstEmptying(draft, application);
  if (!syncsAutomatically(application))
    draft.warn(
      'deploys-git',
      `${titled(
        application,
      )} does not sync by itself. This deploys all that Git holds for it now.`,
      application,
    );
  noteNextPass(draft, application, { prunes: prunesInSync(application) });
  return [
    ...refreshSteps(
      application,
      `Ask Argo CD to refresh ${named(application)}.`,
    ),
    syncStep(draft, application),
    waitForSync(application),
  ];
}

function fluxSteps(draft: Draft, object: FluxObject): DraftStep[] {
  if (HelmRelease.is(object) && currentStallOf(object))
    draft.warn(
      'stalled',
      `${titled(
        object,
      )} has stalled. Unless its chart or its values have changed, Flux makes no new attempt: ${code(
        'retry-release',
      )} forces one.`,
      object,
    );
  noteNextPass(draft, object);
  return [
    ...fetchSteps(draft, object),
    ...fluxPassSteps(
      draft,
      object,
      `Ask Flux to reconcile ${named(object)} now.`,
    ),
  ];
}

function plan(draft: Draft, target: ClusterObject): void {
  if (!isReconciled(target)) {
    draft.block(
      'not-applicable',
      `${code(
        'reconcile',
      )} takes an Application or one of Flux’s objects, not a ${target.kind}.`,
      target,
    );
    return;
  }
  requireAttended(draft, target);
  const steps = Application.is(target)
    ? argoSteps(draft, target)
    : fluxSteps(draft, target);
  draft.steps.push(...steps, ...dataWhileWaking(draft).afterwards);
}

export const reconcile: PlannableAction = {
  effect: 'update',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [
      ...need('patch', [...rootKinds, ...fluxSourceKinds]),
      ...readsSources,
      ...retainsVolumes,
    ],
    onCustomKinds: ['patch'],
  },
  wording: { label: 'Reconcile', title: 'Reconcile' },
  plan: forOneTarget(kindOfTarget, plan),
};
