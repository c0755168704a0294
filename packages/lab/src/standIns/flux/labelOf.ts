import type { ObjectRef } from '../../kube/types';

/** An object as Flux's messages name it. */
export function labelOf({ kind, namespace, name }: ObjectRef): string {
  return [kind, namespace, name].filter(Boolean).join('/');
}
