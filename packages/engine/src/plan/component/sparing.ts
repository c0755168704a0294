import { fluxManagersOf } from '../../cluster/graph/tracking';
import { holdingsOf } from '../../cluster/holdingsOf';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { named, titled } from '../../cluster/kinds/named';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { listed } from '../../model/util/wording';
import { identityOf } from '../draft/Confirmed';
import type { Draft } from '../draft/Draft';
import type { ComponentRecord } from '../draft/Plan';
import type { PlanRequest } from '../draft/PlanRequest';
import { readReferrers } from '../removal/readReferrers';
import { isToolRecord } from '../removal/storedReleaseOf';
import { sharedAccountsOf } from './neighboursUsing';
import { reasonToSpare } from './reasonToSpare';
import { isDerived } from './selectedRoots';

type Spared = Map<ClusterObject, string>;
export type EarlierRemoval = NonNullable<PlanRequest['decommissioned']>;

/** What was confirmed to stay, stays. So does what a release left, since only that release could show why. */
export function spareAsBefore(
  { graph, confirmed }: Draft,
  own: ReadonlySet<ClusterObject>,
  spared: Spared,
  earlier?: EarlierRemoval,
): void {
  const hasLostRelease = (object: ClusterObject) =>
    fluxManagersOf(object).some(({ kind }) => kind === HelmRelease.kind) &&
    !graph.sourcesOf(object, 'manages').some(HelmRelease.is);
  for (const { ref, why } of (confirmed?.plan ?? earlier)?.component?.spares ??
    []) {
    const object = graph.find(ref);
    if (object && own.has(object) && (confirmed || hasLostRelease(object)))
      spared.set(object, why);
  }
}

/** Spares what carries a release's labels though Helm never installed it, even where the entity's label was copied too. */
export function spareCopies(
  draft: Draft,
  own: ReadonlySet<ClusterObject>,
  spared: Spared,
  earlier?: EarlierRemoval,
): void {
  const { graph } = draft;
  const held = new Set([...own].flatMap(parent => holdingsOf(graph, parent)));
  const wasOurs = new Set(earlier?.removes.map(identityOf));
  for (const release of [...own].filter(HelmRelease.is)) {
    const { namespace } = releaseIdentityOf(release);
    const hasRecord = storedRevisionsOf(graph, release).length > 0;
    for (const object of graph.targetsOf(release, 'manages')) {
      if (
        held.has(object) ||
        object.owners.length > 0 ||
        isDerived(object) ||
        isToolRecord(object) ||
        wasOurs.has(identityOf(object))
      )
        continue;
      // An install that left no record may still have left objects.
      const mayBeItsOwn = !hasRecord && object.namespace === namespace;
      if (mayBeItsOwn && own.has(object)) continue;
      const why = `carries the labels of ${named(
        release,
      )}, but Helm has no record of installing it.`;
      if (mayBeItsOwn && isWorkload(object))
        draft.block(
          'uninstall-skipped',
          `${titled(
            object,
          )} ${why} It would go on running: label it for the component, or remove it first.`,
          object,
        );
      spared.set(object, `It ${why}`);
    }
  }
}

/** Spares what only one side says is a member. Where that is all a parent has, we do not understand how it marks its objects. */
export function spareUnverified(
  draft: Draft,
  own: ReadonlySet<ClusterObject>,
  spared: Spared,
  earlier?: EarlierRemoval,
): void {
  for (const parent of own) {
    const managed = HelmRelease.is(parent)
      ? []
      : draft.graph.targetsOf(parent, 'manages');
    const unverified = managed.filter(
      child => !own.has(child) && !spared.has(child),
    );
    for (const child of unverified)
      spared.set(child, "Its labels and its parent's inventory disagree.");
    if (
      unverified.length > 0 &&
      unverified.length === managed.length &&
      !earlier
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
  draft: Draft,
  members: readonly ClusterObject[],
  spared: Spared,
): void {
  const { context } = draft;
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
      const [account] = sharedAccountsOf(context.graph, member, all, going);
      const reason =
        reasonToSpare(draft, member, going) ??
        (account && `It gives rights to ${named(account)}, which stays.`) ??
        (isHeld ? 'It belongs to something that stays.' : undefined);
      if (reason) spared.set(member, reason);
    }
  } while (spared.size > known);
  // These reads could show more users.
  for (const member of members)
    if (!spared.has(member) && !member.deletionTimestamp)
      readReferrers(draft, member);
}

/** Enters what stays in the plan's effects, its record of the component and its warnings. */
export function noteSpared(
  draft: Draft,
  record: ComponentRecord,
  spared: [ClusterObject, string][],
): void {
  draft.component = {
    ...record,
    spares: spared.map(([object, why]) => ({ ref: toRef(object), why })),
  };
  for (const [object, why] of spared) {
    draft.effects.spared.set(object, why);
    draft.warn('spared', `${titled(object)} stays. ${why}`, object);
  }
}
