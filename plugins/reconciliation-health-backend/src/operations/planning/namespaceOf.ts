import { namespaceRef, type Ref } from 'reconciliation-health-engine';

/** The one that holds the object, in the object's cluster. */
export function namespaceOf({ namespace, cluster }: Ref): Ref | undefined {
  return namespace ? namespaceRef(namespace, cluster) : undefined;
}
