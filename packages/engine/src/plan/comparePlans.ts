import { named, titled } from '../cluster/kinds/named';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { isWorkload } from '../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../model/ClusterObject';
import { type Ref, refKey } from '../model/Ref';
import { reachable } from '../model/util/collections';
import { code, listed } from '../model/util/wording';
import { argoHooksOf } from './component/argoHookRemains';
import { cannotRenderGit } from './component/argoParents';
import { podsWithoutJob } from './component/podsWithoutJob';
import { type Confirmed, identityOf } from './draft/Confirmed';
import type { Draft } from './draft/Draft';
import type { PatchStep, PlanStep } from './draft/Plan';
import { mayWriteTo } from './draft/rights';
import { isGitWait, type OutOfGit } from './draft/waitSteps';

function blockChange(draft: Draft, what: string, about?: Ref): void {
  draft.block(
    'changed',
    `${what}, which the confirmed plan does not list.`,
    about,
  );
}

/** Blocks where the new plan would remove or run more. `isOurs` says what the steps still to come would take. */
export function compareAdditions(
  draft: Draft,
  confirmed: Confirmed,
  isOurs: (object: ClusterObject) => boolean,
): void {
  const { graph, effects } = draft;
  const { component, mayRemove, unknownEffects } = confirmed.plan;
  const acknowledged = new Set(unknownEffects.map(({ name }) => name));
  const roots = new Set(component?.roots.map(identityOf));
  const possible = new Set(
    [...(mayRemove ?? []), ...confirmed.plan.removes].map(refKey),
  );
  const stranded = reachable(confirmed.strandedIn(graph), object =>
    graph.targetsOf(object, 'owns').filter(isWorkload),
  );
  const ofHooks = reachable(
    [
      ...argoHooksOf(draft, [...draft.targets, ...effects.removal]),
      ...podsWithoutJob(draft),
    ],
    hook => graph.targetsOf(hook, 'owns'),
  );
  const isExpected = (object: ClusterObject) =>
    confirmed.removes(object) ||
    // Version 1 did not store what may go.
    (effects.uncertain.has(object) &&
      (!mayRemove || possible.has(object.key))) ||
    (roots.has(identityOf(object)) && object.deletionTimestamp) ||
    acknowledged.has(`${object.kind}/${object.name}`) ||
    graph
      .ownersOf(object)
      .some(({ kind, name }) => acknowledged.has(`${kind}/${name}`)) ||
    effects.isRoutine(graph, object) ||
    stranded.has(object) ||
    (component && ofHooks.has(object)) ||
    effects.bookkeeping.has(object) ||
    // A component that waits for Git goes on living. Its new claim is retained instead.
    (component && !confirmed.isInTrial && PersistentVolumeClaim.is(object));

  const added = [...effects.removal].filter(
    object => isOurs(object) && !isExpected(object),
  );
  if (added.length > 0)
    blockChange(
      draft,
      `Going on would also remove ${listed(added.map(named))}`,
      added[0],
    );
  for (const name of draft.unknownEffects.keys())
    if (!acknowledged.has(name))
      blockChange(
        draft,
        `Going on would need ${code(name)} to be acknowledged`,
      );
}

/** Blocks where the new plan would leave something that the confirmed one removes. */
export function compareRemovals(draft: Draft, confirmed: Confirmed): void {
  const { graph, effects } = draft;
  const staying = draft
    .findLive(confirmed.plan.removes)
    .filter(
      object => !object.deletionTimestamp && !effects.removal.has(object),
    );
  for (const object of staying.filter(one => effects.spared.has(one)))
    draft.block(
      'changed',
      `${titled(object)} now has to stay. ${effects.spared.get(object)}`,
      object,
    );
  // A plan that is blocked may have stopped short, and one under way has lost sight of some of what goes.
  if (
    staying.length > 0 &&
    draft.blockers.length === 0 &&
    !confirmed.isUnderWay(graph)
  )
    draft.block(
      'changed',
      `A new plan would not remove ${listed(staying.map(named))}.`,
      staying[0],
    );
}

function blockReturn(draft: Draft, { parent, refs }: OutOfGit): void {
  const live = draft.graph.find(parent);
  // That is no answer, and the step is tried again.
  if (live && cannotRenderGit(live))
    draft.block(
      'incomplete-read',
      `${titled(
        parent,
      )} cannot compare with Git now, so it is not known what it would bring back.`,
      parent,
    );
  else
    draft.block(
      'changed',
      `${titled(parent)} would bring ${listed(
        refs.map(named),
      )} back. Remove it from Git first.`,
      parent,
    );
}

/** Blocks where the new plan needs a step that the confirmed one no longer has ahead of it. */
export function compareSteps(draft: Draft, confirmed: Confirmed): void {
  const pendingFor = (step: PlanStep) =>
    confirmed.pending.filter(
      ({ verb, ref }) =>
        verb === step.verb && identityOf(ref) === identityOf(step.ref),
    );
  for (const step of draft.steps) {
    const pending = pendingFor(step);
    if (isGitWait(step) && !pending.some(isGitWait))
      blockReturn(draft, step.until);
    if (step.purpose === 'unreserve' && pending.length === 0)
      blockChange(
        draft,
        `${titled(step.ref)} is now reserved for a namespace that goes`,
        step.ref,
      );
    if (
      step.verb === 'delete' &&
      step.saveCopy &&
      pending.some(({ undo }) => undo !== 'recreate')
    )
      draft.block(
        'parent-cannot-recreate',
        `${titled(step.ref)} has lost the parent that was to create it again.`,
        step.ref,
      );
  }
}

/** Blocks while something that the new plan spares lacks its opt-out. Gives the patches that would set it. */
export function compareOptOuts(
  draft: Draft,
  confirmed: Confirmed,
): PatchStep[] {
  return draft.steps.flatMap(step => {
    const object = draft.graph.find(step.ref);
    if (
      step.verb !== 'patch' ||
      step.purpose !== 'spare' ||
      !object ||
      confirmed.isPending('spare', object)
    )
      return [];
    draft.block(
      'changed',
      `${titled(object)} has to stay, and would go with its parent.`,
      object,
    );
    return draft.effects.spared.has(object) && mayWriteTo(draft, object)
      ? [step]
      : [];
  });
}
