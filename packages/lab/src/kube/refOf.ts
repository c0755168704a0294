import type { AnyObject, ObjectRef } from './types';

export function refOf({ apiVersion, kind, metadata }: AnyObject): ObjectRef {
  return {
    apiVersion,
    kind,
    namespace: metadata.namespace,
    name: metadata.name,
  };
}
