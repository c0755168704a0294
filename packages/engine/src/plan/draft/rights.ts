import { consentingOwners } from '../../cluster/consent';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Draft } from './Draft';
import { hasLostItsVoucher } from './hasLostItsVoucher';

export const PROTECT_ANNOTATION = 'reconciliation-health/protect';

/** Anything but a plain "false" protects: a slip of the pen must not leave an object open. */
export function isProtected({ annotations, labels }: ClusterObject): boolean {
  return [annotations, labels].some(
    map =>
      (map[PROTECT_ANNOTATION] ?? 'false').trim().toLowerCase() !== 'false',
  );
}

/** The object or its namespace, whichever is protected. */
export function shieldOf(
  { graph }: Draft,
  object: ClusterObject,
): ClusterObject | undefined {
  return [
    object,
    graph.of(object).get(Namespace, undefined, object.namespace),
  ].find(one => one && isProtected(one));
}

/** Whether the cluster lets the asker act on this object. */
export function hasConsent(draft: Draft, object: ClusterObject): boolean {
  const { asker } = draft.request;
  return (
    !asker ||
    asker.isAdmin ||
    consentingOwners(draft.graph, object).some(owner =>
      asker.ownershipRefs.includes(owner),
    ) ||
    hasLostItsVoucher(draft, object)
  );
}

/** For a write that a plan can do without. */
export function mayWriteTo(draft: Draft, object: ClusterObject): boolean {
  return hasConsent(draft, object) && !shieldOf(draft, object);
}
