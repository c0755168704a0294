import { HelmRelease } from '../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../cluster/kinds/flux/Kustomization';
import { named, titled } from '../cluster/kinds/named';
import { PersistentVolume } from '../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { Job } from '../cluster/kinds/workloads/Job';
import type { ClusterObject } from '../model/ClusterObject';
import type { Snapshot } from '../model/Snapshot';
import { code, listed } from '../model/util/wording';
import { guardPrune } from './actions/planDecommission';
import { requireRunnable } from './actions/planRerunJob';
import { guardRetry } from './actions/planRetryRelease';
import { guardReinstall } from './actions/planUninstallRelease';
import { blockReplaced } from './blockReplaced';
import { checkRetention } from './data/checkRetention';
import { noteUnknownEffects } from './data/keepData';
import { requireRetained } from './data/requireRetained';
import type { Draft } from './Draft';
import { isRoutineChild } from './fingerprintOf';
import { guardRemoval } from './guards/guardRemoval';
import { guardTouched } from './guards/guardTouched';
import { startDraft } from './makePlan';
import type { PatchStep, Plan, PlanStep } from './Plan';
import type { PlanRequest, Verdict } from './PlanRequest';
import { addToRemoval } from './removal/addToRemoval';

/** What the action itself demands of its target, until the step that acts on it. */
function guardTarget(
  draft: Draft,
  { action }: Plan,
  step: PlanStep,
  target: ClusterObject,
): void {
  if (action === 'purge-data' || action === 'reattach-data')
    requireRetained(draft, target);
  if (action === 'rerun-job' && Job.is(target)) requireRunnable(draft, target);
  if (action === 'retry-release' && HelmRelease.is(target))
    guardRetry(draft, target);
  if (
    action === 'uninstall-release' &&
    HelmRelease.is(target) &&
    !guardReinstall(draft, target) &&
    step.verb === 'delete' &&
    !step.saveCopy
  ) {
    draft.block(
      'parent-cannot-recreate',
      `${titled(target)} has lost the parent that was to create it again.`,
      target,
    );
  }
}

function checkNothingNew(
  draft: Draft,
  plan: Plan,
  planned: ReadonlySet<ClusterObject>,
): void {
  // A decommission retains a new claim and goes on.
  const isExpected = (object: ClusterObject) =>
    planned.has(object) ||
    isRoutineChild(draft, object) ||
    draft.bookkeeping.has(object) ||
    (plan.action === 'decommission' && PersistentVolumeClaim.is(object));
  const added = [...draft.removal].filter(object => !isExpected(object));
  if (added.length > 0 && plan.action !== 'retry-release') {
    draft.block(
      'changed',
      `Going on would also remove ${listed(
        added.map(named),
      )}, which the confirmed plan does not list.`,
      added[0],
    );
  }
  for (const name of draft.unknownEffects.keys()) {
    if (!plan.unknownEffects.some(effect => effect.name === name))
      draft.block(
        'changed',
        `${code(name)} would now run, which the confirmed plan does not list.`,
      );
  }
}

function checkNotReplaced(draft: Draft, pending: PlanStep[]): void {
  for (const { verb, ref } of pending) {
    const successor =
      verb === 'delete' &&
      !draft.graph.find(ref) &&
      draft.graph.find({ ...ref, uid: undefined });
    if (successor) blockReplaced(draft, ref);
  }
}

/** Retention is set up by patches at the very start of a plan. */
function isRetentionPending({ steps }: Plan, nextStep: number): boolean {
  const firstOther = steps.findIndex(({ verb }) => verb !== 'patch');
  return steps
    .slice(nextStep, firstOther < 0 ? undefined : firstOther)
    .some(({ ref }) => ref.kind === PersistentVolume.kind);
}

/** Gives what is still ours to remove. The rest goes whatever we do, and the owners that carried its consent may have gone. */
function rebuildRemoval(
  draft: Draft,
  planned: ReadonlySet<ClusterObject>,
  pending: PlanStep[],
): ClusterObject[] {
  const refsOf = (wanted: (step: PlanStep) => boolean | undefined) =>
    draft.findLive(pending.filter(wanted).map(({ ref }) => ref));
  for (const object of refsOf(step => step.verb === 'patch' && step.mustHold))
    if (!planned.has(object)) draft.optedOut.add(object);
  const toDelete = refsOf(({ verb }) => verb === 'delete').filter(
    ({ deletionTimestamp }) => !deletionTimestamp,
  );
  for (const kustomization of toDelete.filter(Kustomization.is))
    guardPrune(draft, kustomization);

  const leaving = [...planned].filter(
    ({ deletionTimestamp }) => deletionTimestamp,
  );
  addToRemoval(draft, toDelete.length > 0 ? [...toDelete, ...leaving] : []);
  const ours = [
    ...draft.removal,
    ...refsOf(step => step.verb === 'patch' && step.destructive),
  ];
  addToRemoval(draft, [...planned]);
  return ours;
}

/**
 * Checks the guards again for a plan under way, on a fresh snapshot, before the step at `nextStep` or while it waits.
 * Retention is checked once the steps that set it up are done.
 * @public
 */
export function recheckPlan(
  snapshot: Snapshot,
  request: PlanRequest,
  { plan, nextStep }: { plan: Plan; nextStep: number },
  now: Date,
): Verdict {
  const draft = startDraft(snapshot, request, now);
  const pending = plan.steps.slice(nextStep);
  const isAboutRetainedData =
    plan.action === 'purge-data' || plan.action === 'reattach-data';
  const planned = new Set(
    isAboutRetainedData ? [] : draft.findLive(plan.removes),
  );
  const touched = new Set(rebuildRemoval(draft, planned, pending));

  const [target] = draft.findLive(plan.target ? [plan.target] : []);
  const targetStep =
    target &&
    !target.deletionTimestamp &&
    pending.find(
      ({ verb, ref }) =>
        verb !== 'wait' && ref.uid === target.uid && ref.kind === target.kind,
    );
  if (targetStep) {
    guardTarget(draft, plan, targetStep, target);
    for (const object of [
      target,
      ...(plan.action === 'retry-release' ? draft.removal : []),
    ])
      touched.add(object);
  }
  checkNotReplaced(draft, pending);
  noteUnknownEffects(draft);
  checkNothingNew(draft, plan, planned);
  guardRemoval(draft);
  const repairs: PatchStep[] =
    isAboutRetainedData || isRetentionPending(plan, nextStep)
      ? []
      : checkRetention(draft, plan);
  const refusal = guardTouched(draft, touched);
  return {
    blockers: [...(refusal ? [refusal] : []), ...draft.blockers],
    refusal,
    repairs,
    needs: [...draft.needs.values()],
  };
}
