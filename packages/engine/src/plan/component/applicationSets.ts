import {
  ApplicationSet,
  applicationSetErrorOf,
} from '../../cluster/kinds/argo/ApplicationSet';
import { named, titled } from '../../cluster/kinds/named';
import { DELETING_ANNOTATION } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { code, excerpt } from '../../model/util/wording';
import { type Confirmed, identityOf } from '../draft/Confirmed';
import type { Draft } from '../draft/Draft';
import type { PatchStep } from '../draft/Plan';
import { isGitWait } from '../draft/waitSteps';

/*
 * A set's status lists an Application for as long as it exists, so it does not tell whether the set still generates it.
 * Only a plain list says so outright. Any other set shows it by what it does: while it generates an Application, it
 * takes our mark off it and creates it again.
 */

function policyOf({ spec }: ApplicationSet): string {
  return spec.syncPolicy?.applicationsSync ?? 'sync';
}

export function isPlainList({ spec }: ApplicationSet): boolean {
  return spec.generated?.names !== undefined;
}

export function namesOutright(set: ApplicationSet, application: Ref): boolean {
  return (
    set.namespace === application.namespace &&
    set.cluster === application.cluster &&
    (set.spec.generated?.names?.includes(application.name) ?? false)
  );
}

/** Each mark has the set run its generators, so a live Application gets it again only where nothing else would tell. */
function isToldByMark(
  set: ApplicationSet,
  { deletionTimestamp }: ClusterObject,
): boolean {
  const { callsOut, keepsAnnotations } = set.spec.generated ?? {};
  return (
    !isPlainList(set) &&
    (deletionTimestamp !== undefined ||
      (policyOf(set) === 'create-update' && !callsOut && !keepsAnnotations))
  );
}

/** Why a change to what the set's generators read would not show, as things stand. */
export function whySetWouldMissTheChange(
  set: ApplicationSet,
): string | undefined {
  const error = isPlainList(set) ? undefined : applicationSetErrorOf(set);
  return (
    error &&
    `it is failing: ${excerpt(error.message ?? 'Argo CD gives no reason')}`
  );
}

/** Why the set may still generate the Application, if it may. `live` is what has its name now. */
export function whySetMayGenerate(
  set: ApplicationSet,
  application: Ref,
  live: ClusterObject | undefined,
): string | undefined {
  const stillHas = `${titled(set)} still has ${named(application)}.`;
  if (isPlainList(set))
    return namesOutright(set, application) ? stillHas : undefined;
  const obstacle = whySetWouldMissTheChange(set);
  if (obstacle)
    return `${titled(set)} cannot say what it generates, because ${obstacle}.`;
  const isDropped = live
    ? isToldByMark(set, live) && DELETING_ANNOTATION in live.annotations
    : !set.status.resources?.some(({ name }) => name === application.name);
  return isDropped ? undefined : stillHas;
}

/** What a set's policy means for the way out of it, where it does not simply delete what it has dropped. */
export function describeSetPolicy(
  set: ApplicationSet,
  application: ClusterObject,
): string | undefined {
  const policy = policyOf(set);
  if (!['create-update', 'create-only'].includes(policy)) return undefined;
  const next =
    isPlainList(set) || isToldByMark(set, application)
      ? `The operation goes on once the set no longer generates ${named(
          application,
        )}, and does not wait for that Application to go.`
      : `Nothing shows when it has dropped ${named(
          application,
        )}, so after the change in Git, delete that Application by hand. The operation goes on from there.`;
  return `${titled(set)} has the policy ${code(
    policy,
  )}, so it never deletes an Application. ${next}`;
}

/** While a wait goes by the mark, the confirmed step that set it is sent again whenever the set has undone it. */
export function marksToRenew(
  { graph }: Draft,
  { steps, pending: [wait] }: Confirmed,
): PatchStep[] {
  if (!wait || !isGitWait(wait)) return [];
  const set = graph.find(wait.until.parent);
  if (!set || !ApplicationSet.is(set)) return [];
  const unmarked = wait.until.refs
    .flatMap(ref => graph.find(ref) ?? [])
    .filter(
      application =>
        isToldByMark(set, application) &&
        !(DELETING_ANNOTATION in application.annotations),
    )
    .map(identityOf);
  const path = DELETING_ANNOTATION.replace('/', '~1');
  return steps.flatMap(step =>
    step.verb === 'patch' &&
    unmarked.includes(identityOf(step.ref)) &&
    step.patch.some(operation => operation.path.endsWith(path))
      ? [step]
      : [],
  );
}
