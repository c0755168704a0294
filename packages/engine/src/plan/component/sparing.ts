import type { RuleContext } from '../../cluster/graph/RuleContext';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { listed } from '../../model/util/wording';
import type { Draft } from '../Draft';
import { reasonToSpare } from './reasonToSpare';

type Spared = Map<ClusterObject, string>;

/** Spares what only one side says is a member. Where that is all a parent has, we do not understand how it marks its objects. */
export function spareUnverified(
  draft: Draft,
  own: ReadonlySet<ClusterObject>,
  spared: Spared,
): void {
  for (const parent of own) {
    const managed = HelmRelease.is(parent)
      ? []
      : draft.graph.targetsOf(parent, 'manages');
    const unverified = managed.filter(
      child => !own.has(child) && !spared.has(child),
    );
    for (const child of unverified)
      spared.set(
        child,
        'It and its parent do not both say that it is a member.',
      );
    if (
      unverified.length > 0 &&
      unverified.length === managed.length &&
      !draft.request.decommissioned
    ) {
      draft.block(
        'outside-inventory',
        `${titled(parent)} seems to manage ${listed(
          unverified.map(named),
        )}, but its inventory and their tracking marks do not agree on any of them.`,
        parent,
      );
    }
  }
}

/** What stays keeps what hangs from it and what it uses, which may in turn keep more. */
export function spareWhatMustStay(
  context: RuleContext,
  members: readonly ClusterObject[],
  spared: Spared,
): void {
  const all = new Set(members);
  let known: number;
  do {
    known = spared.size;
    const going = new Set(members.filter(member => !spared.has(member)));
    for (const member of going) {
      const parents = context.graph
        .sourcesOf(member, 'owns', 'manages')
        .filter(parent => all.has(parent));
      const isHeld =
        parents.length > 0 && parents.every(parent => spared.has(parent));
      const reason =
        reasonToSpare(context, member, going) ??
        (isHeld ? 'It belongs to something that stays.' : undefined);
      if (reason) spared.set(member, reason);
    }
  } while (spared.size > known);
}
