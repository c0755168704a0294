import { consentingOwners, OWNERS_ANNOTATION } from '../../cluster/consent';
import { argoManagerOf, fluxManagersOf } from '../../cluster/graph/tracking';
import {
  isVerifiedManager,
  verifiedOwnersOf,
} from '../../cluster/graph/verifiedOwnersOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { reachable } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Draft } from '../Draft';
import type { PlanNote } from '../Plan';

const PROTECT_ANNOTATION = 'reconciliation-health/protect';

/** Anything but a plain "false" protects: a slip of the pen must not leave an object open. */
function isProtected({ annotations, labels }: ClusterObject): boolean {
  return [annotations, labels].some(
    map =>
      (map[PROTECT_ANNOTATION] ?? 'false').trim().toLowerCase() !== 'false',
  );
}

/** Whether the cluster lets the asker act on this object. */
export function hasConsent(
  { graph, request: { asker } }: Draft,
  object: ClusterObject,
): boolean {
  return (
    !asker ||
    asker.isAdmin ||
    consentingOwners(graph, object).some(owner =>
      asker.ownershipRefs.includes(owner),
    )
  );
}

function requireVerifiedApplication(draft: Draft, object: ClusterObject): void {
  const { graph, request } = draft;
  draft.requireRead(Application);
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
      draft.requireRead(manager, manager.namespace);
    for (const owner of object.owners)
      draft.requireRead(owner, object.namespace);
    if (argoManagerOf(object)) requireVerifiedApplication(draft, object);
  }
}

function shieldOf(
  { graph }: Draft,
  object: ClusterObject,
): ClusterObject | undefined {
  return [object, graph.get(Namespace, undefined, object.namespace)].find(
    one => one && isProtected(one),
  );
}

export function isShielded(draft: Draft, object: ClusterObject): boolean {
  return shieldOf(draft, object) !== undefined;
}

export function guardProtection(draft: Draft, object: ClusterObject): void {
  const shield = shieldOf(draft, object);
  if (shield)
    draft.block(
      'protected',
      `${titled(shield)} is protected by ${code(PROTECT_ANNOTATION)}.`,
      shield,
    );
}

/**
 * Protection and consent, for every object that is written to or that goes.
 * Gives the refusal where consent is missing.
 */
export function guardTouched(
  draft: Draft,
  touched: ReadonlySet<ClusterObject>,
): PlanNote | undefined {
  const needConsent = [...touched].filter(
    object => !draft.bookkeeping.has(object),
  );
  draft.requireRead(Namespace);
  requireLineage(draft, needConsent);
  for (const object of needConsent) guardProtection(draft, object);
  for (const object of draft.bookkeeping)
    if (isProtected(object)) guardProtection(draft, object);

  const refused = needConsent.find(object => !hasConsent(draft, object));
  if (!refused) return undefined;
  const where = refused.namespace ? ', on its owner or on its namespace' : '';
  return {
    code: 'no-consent',
    message: `The cluster has not consented to you acting on ${named(
      refused,
    )}. Its administrators can name one of your groups in the annotation ${code(
      OWNERS_ANNOTATION,
    )} on it${where}.`,
    ref: toRef({ ...refused, uid: undefined }),
  };
}
