import type { KubeClient } from '../../kube/KubeClient';
import { ignoreStatus } from '../../kube/KubeError';
import { refOf } from '../../kube/refOf';
import type { AnyObject } from '../../kube/types';

export function hasFinalizer(object: AnyObject, finalizer: string): boolean {
  return object.metadata.finalizers?.includes(finalizer) ?? false;
}

export async function addFinalizer(
  client: KubeClient,
  object: AnyObject,
  finalizer: string,
): Promise<void> {
  if (hasFinalizer(object, finalizer)) return;
  const { resourceVersion, finalizers = [] } = object.metadata;
  await client.patch(refOf(object), {
    metadata: { resourceVersion, finalizers: [...finalizers, finalizer] },
  });
}

export async function removeFinalizer(
  client: KubeClient,
  object: AnyObject,
  finalizer: string,
): Promise<void> {
  const live = await client.get(refOf(object));
  if (!live || live.metadata.uid !== object.metadata.uid) return;
  const { resourceVersion, finalizers = [] } = live.metadata;
  await client
    .patch(refOf(object), {
      metadata: {
        resourceVersion,
        finalizers: finalizers.filter(name => name !== finalizer),
      },
    })
    .catch(ignoreStatus(404));
}
