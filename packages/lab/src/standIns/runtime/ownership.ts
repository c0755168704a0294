import type { AnyObject, Metadata } from '../../kube/types';

export function controlledBy({
  apiVersion,
  kind,
  metadata: { name, uid = '' },
}: AnyObject): Metadata['ownerReferences'] {
  return [
    { apiVersion, kind, name, uid, controller: true, blockOwnerDeletion: true },
  ];
}

export function isOwnedBy(object: AnyObject, owner: AnyObject): boolean {
  return (
    object.metadata.ownerReferences?.some(
      ({ uid }) => uid === owner.metadata.uid,
    ) ?? false
  );
}
