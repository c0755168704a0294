import type { Kind } from '../../cluster/fields/defineKind';
import { watchedKinds } from '../../cluster/kinds/knownKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef, toRef } from '../../model/Ref';
import { compareText, isDefined } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Draft } from './Draft';
import { membersOf } from './membersOf';

export type TargetKind<T extends ClusterObject> = Pick<
  Kind<T>,
  'group' | 'kind' | 'is'
>;

/** For an action that takes many kinds: the one that the target names, by its name alone if it gives no group. */
export function kindOfTarget(draft: Draft): TargetKind<ClusterObject> {
  const { target = { kind: 'PersistentVolume', name: '' }, conventions = [] } =
    draft.request;
  draft.requireSurvey(target.namespace);
  const records = conventions.flatMap(
    ({ cooperative }) => cooperative?.data?.record ?? [],
  );
  const present = draft.graph.objects.filter(
    ({ namespace, name }) =>
      namespace === target.namespace && name === target.name,
  );
  const { group = '', kind } =
    [...present, ...watchedKinds, ...conventions, ...records].find(
      candidate =>
        candidate.kind.toLowerCase() === target.kind.toLowerCase() &&
        candidate.group === (target.group ?? candidate.group),
    ) ?? target;
  return {
    group,
    kind,
    is: (object): object is ClusterObject =>
      object.group === group && object.kind === kind,
  };
}

/** The request's target or, where it names none, every member of the kind. A target counts as a member if one of its `standIns` is. */
export function findTargets<T extends ClusterObject>(
  draft: Draft,
  kind: TargetKind<T>,
  standIns: (draft: Draft, target: T) => ClusterObject[] = () => [],
): T[] {
  const { graph, request } = draft;
  const { action, target, entity } = request;
  if (
    target &&
    (target.kind.toLowerCase() !== kind.kind.toLowerCase() ||
      (target.group ?? kind.group) !== kind.group)
  ) {
    draft.block(
      'not-applicable',
      `${code(action)} takes a ${kind.kind}, not a ${target.kind}.`,
    );
    return [];
  }
  const members = entity && membersOf(draft, entity.selection);
  if (!target)
    return [...(members ?? [])]
      .filter(({ cluster }) => !cluster)
      .filter(kind.is)
      .sort((a, b) => compareText(a.key, b.key));

  const ref = { ...target, group: kind.group, kind: kind.kind };
  if (!draft.requireRead(kind, target.namespace)) return [];
  draft.requireSurvey(target.namespace);
  const found = [graph.find({ ...ref, uid: undefined })]
    .filter(isDefined)
    .find(kind.is);
  // One answer for both cases, so that nobody learns what exists outside their entity.
  if (
    members &&
    !(found && [found, ...standIns(draft, found)].some(one => members.has(one)))
  ) {
    const message = `${code(
      formatRef(ref),
    )} does not exist, or is not among the objects of ${code(entity.ref)}.`;
    draft.refusal = { code: 'not-a-member', message, ref: toRef(ref) };
    return [];
  }
  if (!found) {
    draft.block('not-found', `${code(formatRef(ref))} does not exist.`, ref);
    return [];
  }
  if (!graph.find(ref)) draft.blockReplaced(ref);
  draft.targets.push(found);
  return [found];
}

/** For an action on one object. Without a kind, the request says which. */
export function forOneTarget<T extends ClusterObject>(
  kindFor: TargetKind<T> | ((draft: Draft) => TargetKind<T>),
  plan: (draft: Draft, target: T) => void,
): (draft: Draft) => void {
  return draft => {
    const kind = typeof kindFor === 'function' ? kindFor(draft) : kindFor;
    if (draft.request.target)
      findTargets(draft, kind).forEach(target => plan(draft, target));
    else
      draft.block(
        'not-applicable',
        `${code(draft.request.action)} needs a ${kind.kind} as its target.`,
      );
  };
}
