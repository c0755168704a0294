import { consentingOwners, OWNERS_ANNOTATION } from '../../cluster/consent';
import { argoManagerOf, fluxManagersOf } from '../../cluster/graph/tracking';
import {
  isVerifiedManager,
  verifiedOwnersOf,
} from '../../cluster/graph/verifiedOwnersOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { listingOf, watchedKinds } from '../../cluster/kinds/knownKinds';
import { inCluster, located, named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { reachable, unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import type { PlanNote } from '../draft/Plan';
import {
  hasConsent,
  isProtected,
  PROTECT_ANNOTATION,
  shieldOf,
} from '../draft/rights';
import { guardPartialSurveys } from './guardPartialSurveys';
import { guardRemoval } from './guardRemoval';
import { requireReleaseRecords } from './requireReleaseRecords';
import { guardUnseenManager } from './unseenManagers';

function requireVerifiedApplication(draft: Draft, object: ClusterObject): void {
  const { graph, request } = draft;
  draft.requireRead(Application, undefined, object);
  const candidates = graph
    .sourcesOf(object, 'manages')
    .filter(Application.is)
    .filter(({ name }) => name === argoManagerOf(object)?.name);
  const doubtful = candidates.find(
    ({ namespace = '', annotations }) =>
      annotations[OWNERS_ANNOTATION] !== undefined &&
      !graph.gitOpsNamespaces.includes(namespace),
  );
  if (
    !doubtful ||
    !request.asker ||
    request.asker.isAdmin ||
    candidates.some(one => isVerifiedManager(graph, one, object))
  )
    return;
  draft.block(
    'parent-not-verified',
    `${titled(object)} names ${named(
      doubtful,
    )}, whose owners cannot be trusted or ruled out, because namespace ${code(
      doubtful.namespace ?? '',
    )} is not among the configured ${code('gitOpsNamespaces')}.`,
    object,
  );
}

/** An owner that was not read may hold a nearer annotation than the namespace, or be in the middle of a cascade. */
function requireLineage(draft: Draft, objects: Iterable<ClusterObject>): void {
  for (const object of reachable(objects, one =>
    verifiedOwnersOf(draft.graph, one),
  )) {
    for (const manager of fluxManagersOf(object))
      draft.requireRead(manager, manager.namespace, object);
    for (const owner of object.owners)
      draft.requireRead(owner, object.namespace, object);
    requireReleaseRecords(draft, object);
    if (argoManagerOf(object)) requireVerifiedApplication(draft, object);
    // A hub may be waiting for just this object, to go on with a deletion.
    if (
      object.deletionTimestamp &&
      !draft.confirmed &&
      draft.effects.removal.has(object) &&
      !draft.request.decommissioned
    )
      guardUnseenManager(draft, object);
  }
}

/** Each cluster that the plan reaches needs a credential to act with, and the reads that every plan makes. */
function guardClusters(draft: Draft, objects: ClusterObject[]): void {
  const { graph } = draft;
  for (const cluster of unique([graph, ...objects.map(one => graph.of(one))])) {
    draft.requireRead(Namespace, undefined, cluster);
    if (cluster === graph) continue;
    for (const kind of watchedKinds)
      if (listingOf(kind).forEveryPlan)
        draft.wishRead(kind, undefined, cluster);
    draft.requireActionsIn(cluster);
  }
  // A wait, as for a shared parent on a hub, looks with that credential too.
  for (const { ref } of draft.steps) draft.requireActionsIn(ref);
}

function guardProtection(draft: Draft, objects: ClusterObject[]): void {
  const { bookkeeping } = draft.effects;
  for (const object of objects) {
    // A tool's record may lie in the tool's own namespace, whose protection is not about it.
    const shield =
      bookkeeping.has(object) && !isProtected(object)
        ? undefined
        : shieldOf(draft, object);
    if (shield)
      draft.block(
        'protected',
        `${titled(shield)}${inCluster(shield)} is protected by ${code(
          PROTECT_ANNOTATION,
        )}.`,
        shield,
      );
  }
}

function refusalFor({ graph }: Draft, object: ClusterObject): PlanNote {
  const owners = consentingOwners(graph, object);
  const where = object.namespace ? ', its owner or its namespace' : '';
  return {
    code: 'no-consent',
    message: `Your groups are not listed as owners of ${located(object)}. ${
      owners.length > 0
        ? `Ask ${listed(owners.map(code), 'or')} to do it. `
        : ''
    }The cluster's administrators can add one of your groups to the annotation ${code(
      OWNERS_ANNOTATION,
    )} on it${where}.`,
    ref: toRef({ ...object, uid: undefined }),
  };
}

/**
 * The one guard. It judges a draft's effects, for a new plan and for one under way alike, and gives the refusal where
 * consent is missing. `isOurs` leaves out of protection and consent what goes by now whatever we do.
 */
export function guard(
  draft: Draft,
  isOurs: (object: ClusterObject) => boolean = () => true,
): PlanNote | undefined {
  const { effects, targets } = draft;
  guardRemoval(draft);
  guardPartialSurveys(draft);
  guardClusters(draft, [...targets, ...effects.removal, ...effects.written]);

  const touched = unique([
    ...targets,
    ...effects.removal,
    ...effects.written,
  ]).filter(isOurs);
  const needConsent = touched.filter(
    object => !effects.bookkeeping.has(object),
  );
  requireLineage(draft, needConsent);
  guardProtection(draft, [
    ...touched,
    ...effects.exposedTo('used', 'controller', 'code'),
  ]);
  const refused = needConsent.find(object => !hasConsent(draft, object));
  return refused && refusalFor(draft, refused);
}
