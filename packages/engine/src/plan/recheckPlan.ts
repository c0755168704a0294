import { isGitOpsRoot } from '../cluster/graph/destinations';
import { workloadPathTo } from '../cluster/graph/workloadLinks';
import { objectHealth } from '../cluster/health/objectHealth';
import {
  Application,
  syncsAutomatically,
} from '../cluster/kinds/argo/Application';
import { named } from '../cluster/kinds/named';
import { Pod } from '../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../model/ClusterObject';
import type { Snapshot } from '../model/Snapshot';
import { sentences } from '../model/util/wording';
import { actions, planAction } from './actions/actions';
import {
  compareAdditions,
  compareOptOuts,
  compareRemovals,
  compareSteps,
} from './comparePlans';
import { marksToRenew } from './component/applicationSets';
import { refsToPoll } from './judgeWait';
import { restOfTier } from './restOfTier';
import { noteReplacement } from './rollout/noteReplacement';
import { requireHookFinalizer } from './component/preDeleteOrder';
import { wouldRecreate } from './component/sharedParents';
import { spentHookSteps } from './component/spentHookSteps';
import { checkRetention } from './data/checkRetention';
import { settle } from './data/settle';
import { Confirmed, hasBegunToGo } from './draft/Confirmed';
import type { DeclaredStep } from './draft/declareSteps';
import { Draft } from './draft/Draft';
import { listRefs } from './draft/listRefs';
import type { Plan, WaitOutcome } from './draft/Plan';
import type { PlanRequest, Verdict } from './draft/PlanRequest';
import { searchedKinds } from './draft/searchedKinds';
import { isGitWait } from './draft/waitSteps';
import { guard } from './guards/guard';
import { describeArgoDeletion } from './judgeArgoDeletion';
import { addToRemoval } from './removal/addToRemoval';
import { isToolRecord } from './removal/storedReleaseOf';
import { wake } from './removal/wake';
import { asIfAwake } from './trial/asIfAwake';

/** An optional eviction only follows up on what has been done to the target. */
function actsOnTarget(step: DeclaredStep): boolean {
  return (
    (step.irreversible && !(step.verb === 'delete' && step.optional)) ||
    step.purpose === 'reattach' ||
    ('restores' in step && !step.restores.isOwnCopy)
  );
}

/** An action is planned again for as long as it has yet to act on its target. A component is, to the end. */
function isStillToAct(draft: Draft, { plan, pending }: Confirmed): boolean {
  return (
    actions[plan.action].scope === 'component' ||
    (pending.some(actsOnTarget) &&
      (!plan.target || draft.findLive([plan.target]).length > 0))
  );
}

/** The steps still to come, as they were confirmed, join the new plan's effects. Gives what those steps reach. */
function carryOver(draft: Draft, confirmed: Confirmed): Set<ClusterObject> {
  const { plan, pending } = confirmed;
  const { graph, effects } = draft;
  const writes = pending.filter(
    ({ verb, purpose }) =>
      (verb === 'patch' || verb === 'delete') &&
      purpose !== 'reserve' &&
      (purpose !== 'nudge' || pending[0].purpose === 'nudge'),
  );
  const objectsOf = (wanted: (step: DeclaredStep) => boolean) =>
    draft.findLive(writes.filter(wanted).map(({ ref }) => ref));
  for (const ref of writes
    .filter(step => step.verb !== 'delete' || !step.optional)
    .flatMap(step => [
      step.ref,
      ...(step.verb === 'patch' && step.forNamespace
        ? [step.forNamespace]
        : []),
    ]))
    if (!graph.find(ref) && graph.find({ ...ref, uid: undefined }))
      draft.blockReplaced(ref);
  for (const { parent } of confirmed.gitWaits)
    draft.requireRead(parent, parent.namespace);

  const written = objectsOf(({ verb }) => verb === 'patch');
  for (const object of written) effects.written.add(object);
  for (const root of objectsOf(({ purpose }) => purpose === 'nudge'))
    wake(draft, root);
  for (const record of draft.findLive(
    plan.volumes.flatMap(({ holder, volume }) => (holder && volume) || []),
  ))
    effects.bookkeeping.add(record);
  const evicted = objectsOf(
    step => step.verb === 'delete' && Boolean(step.evicts),
  ).filter(Pod.is);
  for (const pod of evicted)
    noteReplacement(draft, workloadPathTo(graph, pod)[0], [pod]);
  if (!actions[plan.action].destroysData)
    addToRemoval(
      draft,
      [...draft.findLive(plan.removes), ...confirmed.strandedIn(graph)].filter(
        object => !effects.spared.has(object) && !isToolRecord(object),
      ),
    );

  const ahead = draft.fork();
  for (const object of effects.optedOut) ahead.effects.optedOut.add(object);
  addToRemoval(
    ahead,
    objectsOf(({ verb }) => verb === 'delete').filter(
      ({ deletionTimestamp }) => !deletionTimestamp,
    ),
  );
  const roots = draft
    .findLive(plan.component?.roots ?? [])
    .filter(({ deletionTimestamp }) => !deletionTimestamp);
  return new Set([...ahead.effects.removal, ...written, ...roots]);
}

/** Once a parent has begun to prune what has left Git, stopping would only leave that unwatched. */
function isBeingPruned({ graph }: Draft, [step]: DeclaredStep[]): boolean {
  if (!step || !isGitWait(step)) return false;
  const parent = graph.find(step.until.parent);
  return step.until.refs.some(
    ref =>
      hasBegunToGo(graph, ref) &&
      !(parent && wouldRecreate(parent, ref, graph.find(ref))),
  );
}

/** What holds up a GitOps object can lie in any namespace. Nothing is decided on these reads: they explain the wait. */
function readWhatHoldsUp(draft: Draft, [step]: DeclaredStep[]): void {
  const awaited = step?.verb === 'wait' ? refsToPoll(step) : [];
  for (const root of awaited
    .flatMap(ref => draft.graph.find(ref) ?? [])
    .filter(isGitOpsRoot)) {
    if (
      ['healthy', 'deleting', 'suspended'].includes(
        objectHealth(root, draft.context),
      )
    )
      continue;
    for (const kind of searchedKinds)
      draft.wishRead(kind, undefined, draft.graph.destinationOf(root) ?? root);
  }
}

/** A component is deleted only if a new plan finds nothing to remove, and nothing that would bring it back. */
function proveDeleted({ effects, steps, targets }: Draft): WaitOutcome {
  const left = effects.goes;
  const names = listRefs(left);
  const parent = steps.find(isGitWait);
  if (parent)
    return {
      state: 'failed',
      detail: `The component is not deleted, because ${named(
        parent.ref,
      )} would bring it back. Remove it from Git, and decommission it again.`,
    };
  const syncing = targets
    .filter(Application.is)
    .find(
      root =>
        !root.deletionTimestamp &&
        (root.spec.operation || syncsAutomatically(root)),
    );
  if (syncing && left.length === 0)
    return {
      state: 'failed',
      detail: `The component is not deleted, because ${named(
        syncing,
      )} syncs again and would bring it back. Decommission it again.`,
    };
  if (left.length === 0) return { state: 'done', detail: 'Nothing came back.' };
  return left.every(({ deletionTimestamp }) => deletionTimestamp)
    ? {
        state: 'waiting',
        detail: sentences(
          `Still there: ${names}.`,
          ...left.map(describeArgoDeletion),
        ),
      }
    : {
        state: 'failed',
        detail: `The component is not deleted, because it has gained ${names}. Decommission it again.`,
      };
}

/**
 * Plans again on a fresh snapshot, before the step at `nextStep` or while it waits, and compares the new plan with
 * the confirmed one.
 * @public
 */
export function recheckPlan(
  snapshot: Snapshot,
  request: PlanRequest,
  { plan, nextStep }: { plan: Plan; nextStep: number },
  now: Date,
): Verdict {
  const confirmed = new Confirmed(plan, nextStep);
  const draft = Draft.start(asIfAwake(snapshot, confirmed), request, now, {
    confirmed,
    sees: actions[plan.action].access.sees,
  });
  if (isStillToAct(draft, confirmed)) {
    planAction(draft);
    compareRemovals(draft, confirmed);
    compareSteps(draft, confirmed);
    requireHookFinalizer(draft, confirmed);
  }
  const proof =
    confirmed.pending[0]?.purpose === 'prove-deleted'
      ? proveDeleted(draft)
      : undefined;
  const optOuts = compareOptOuts(draft, confirmed);
  const ahead = carryOver(draft, confirmed);
  const { repairs, newVolumes } = checkRetention(
    draft,
    confirmed,
    settle(draft),
  );

  // What is under way goes whatever we do, and the owners that carried its consent may have gone.
  const isUnderWay = confirmed.isUnderWay(draft.graph);
  const isOurs = (object: ClusterObject) => !isUnderWay || ahead.has(object);
  compareAdditions(draft, confirmed, isOurs);
  const spentHooks = plan.component ? spentHookSteps(draft) : [];
  if (plan.component) readWhatHoldsUp(draft, confirmed.pending);
  const alsoCovers = restOfTier(draft, confirmed.pending);
  const verdict = draft.verdict(guard(draft, isOurs));
  return {
    ...verdict,
    repairs: [...repairs, ...optOuts, ...marksToRenew(draft, confirmed)],
    spentHooks: verdict.blockers.length === 0 ? spentHooks : [],
    newVolumes,
    alsoCovers,
    isTooLateToStop:
      confirmed.hasActedIrreversibly || isBeingPruned(draft, confirmed.pending),
    proof,
  };
}
