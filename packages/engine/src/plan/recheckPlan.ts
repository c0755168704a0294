import { HelmRelease } from '../kinds/flux';
import { PersistentVolume } from '../kinds/storage';
import type { ClusterObject } from '../model/ClusterObject';
import { formatRef, type Ref } from '../model/Ref';
import type { Snapshot } from '../model/Snapshot';
import { isDefined } from '../util/collections';
import { code, listed, named, titled } from '../util/wording';
import { addPossibleUninstall } from './actions/planRetryRelease';
import { guardReinstall } from './actions/planUninstallRelease';
import {
  claimsToRetain,
  guardBareVolumes,
  noteUnknownEffects,
} from './data/keepData';
import { isRetained } from './data/retention';
import type { Draft } from './Draft';
import { isRoutineChild } from './fingerprintOf';
import { guardRemoval } from './guards/guardRemoval';
import { guardTouched } from './guards/guardTouched';
import { startDraft } from './makePlan';
import type { Plan } from './Plan';
import type { PlanRequest, Verdict } from './PlanRequest';
import { addToRemoval } from './removal/addToRemoval';

function findLive(draft: Draft, refs: readonly Ref[]): ClusterObject[] {
  return refs
    .map(ref =>
      draft.requireRead(ref, ref.namespace) ? draft.graph.find(ref) : undefined,
    )
    .filter(isDefined);
}

function checkRetention(draft: Draft, plan: Plan): void {
  const promised = plan.volumes.flatMap(({ volume, mustRetain }) =>
    volume && mustRetain ? [volume] : [],
  );
  const claims = claimsToRetain(draft);
  if (claims.length > 0) draft.requireRead(PersistentVolume);
  const volumes = [
    ...findLive(draft, promised),
    ...claims.flatMap(claim => draft.graph.targetsOf(claim, 'binds')),
  ];
  for (const volume of volumes.filter(PersistentVolume.is)) {
    if (!isRetained(volume))
      draft.block(
        'retention-lost',
        `${titled(
          volume,
        )} does not have the reclaim policy Retain, so going on could destroy its data.`,
        volume,
      );
  }
  guardBareVolumes(draft);
}

function checkNothingNew(
  draft: Draft,
  plan: Plan,
  planned: ReadonlySet<ClusterObject>,
): void {
  const added = [...draft.removal].filter(
    object =>
      !planned.has(object) &&
      !isRoutineChild(draft, object) &&
      !draft.bookkeeping.has(object),
  );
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

/**
 * Checks the guards again for a plan under way, on a fresh snapshot, before the step at `nextStep` or while it waits.
 * Retention is checked once the steps that set it up are done.
 * @public
 */
export function recheckPlan(
  snapshot: Snapshot,
  request: PlanRequest,
  progress: { plan: Plan; nextStep: number },
  now: Date,
): Verdict {
  const { plan, nextStep } = progress;
  const draft = startDraft(snapshot, request, now);
  const pending = plan.steps.slice(nextStep);
  const planned = new Set(findLive(draft, plan.removes));
  addToRemoval(draft, [...planned]);

  const [target] = findLive(draft, plan.target ? [plan.target] : []);
  const isUntouched =
    pending.some(
      ({ verb, ref }) => verb !== 'wait' && ref.uid === target?.uid,
    ) && !target?.deletionTimestamp;
  if (target && HelmRelease.is(target) && isUntouched) {
    if (plan.action === 'uninstall-release') guardReinstall(draft, target);
    if (plan.action === 'retry-release') addPossibleUninstall(draft, target);
  }
  for (const { verb, ref } of pending) {
    const successor =
      verb === 'delete' &&
      !draft.graph.find(ref) &&
      draft.graph.find({ ...ref, uid: undefined });
    if (successor)
      draft.block(
        'replaced',
        `${code(
          formatRef(ref),
        )} has been replaced by another object of the same name.`,
        ref,
      );
  }

  noteUnknownEffects(draft);
  checkNothingNew(draft, plan, planned);
  guardRemoval(draft);
  const retains = ({ verb, ref }: Plan['steps'][number], index: number) =>
    verb === 'patch' &&
    ref.kind === PersistentVolume.kind &&
    plan.steps.slice(0, index).every(step => step.verb === 'patch');
  if (
    !plan.steps.some((step, index) => index >= nextStep && retains(step, index))
  )
    checkRetention(draft, plan);

  // What is already terminating goes whatever we do, and the owners that carried its consent may have gone first.
  const toPatch = findLive(
    draft,
    pending.flatMap(step =>
      step.verb === 'patch' && !step.onlyIfGone ? [step.ref] : [],
    ),
  );
  const deletesLeft = pending.some(
    ({ verb, ref }) =>
      verb === 'delete' &&
      draft.graph.find(ref)?.deletionTimestamp === undefined &&
      draft.graph.find(ref),
  );
  const refusal = guardTouched(
    draft,
    new Set([...toPatch, ...(deletesLeft ? draft.removal : [])]),
  );
  return {
    blockers: [...(refusal ? [refusal] : []), ...draft.blockers],
    refusal,
    needs: [...draft.needs.values()],
  };
}
