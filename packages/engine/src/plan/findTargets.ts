import { membersOf } from './membersOf';
import type { Kind } from '../kinds/defineKind';
import type { ClusterObject } from '../model/ClusterObject';
import { formatRef, toRef } from '../model/Ref';
import { compareText } from '../util/collections';
import { code } from '../util/wording';
import type { Draft } from './Draft';
import type { PlanNote } from './Plan';

export interface Targets<T> {
  targets: T[];
  refusal?: PlanNote;
}

/** The request's target or, where it names none, every member of the kind. */
export function findTargets<T extends ClusterObject>(
  draft: Draft,
  kind: Kind<T>,
): Targets<T> {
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
    return { targets: [] };
  }
  const members = entity && membersOf(draft, entity.selection);
  if (!target) {
    return {
      targets: [...(members ?? [])]
        .filter(kind.is)
        .sort((a, b) => compareText(a.key, b.key)),
    };
  }

  const ref = { ...target, group: kind.group, kind: kind.kind };
  if (!draft.requireRead(kind, target.namespace)) return { targets: [] };
  draft.requireSurvey(target.namespace);
  const found = graph.get(kind, target.namespace, target.name);
  // One answer for both cases, so that nobody learns what exists outside their entity.
  if (members && !(found && members.has(found))) {
    const message = `${code(
      formatRef(ref),
    )} does not exist, or is not among the objects of ${code(entity.ref)}.`;
    return {
      targets: [],
      refusal: { code: 'not-a-member', message, ref: toRef(ref) },
    };
  }
  if (!found)
    draft.block('not-found', `${code(formatRef(ref))} does not exist.`, ref);
  else if (!graph.find(ref))
    draft.block(
      'replaced',
      `${code(
        formatRef(ref),
      )} has been replaced by another object of the same name.`,
      ref,
    );
  return { targets: found ? [found] : [] };
}
