import type { KubeClient } from '../../kube/KubeClient';
import { ignoreStatus } from '../../kube/KubeError';
import type { KubeObject } from '../../kube/types';

/** Puts an object from Git in a namespace, unless its kind has none. A kind not served yet is taken to have one. */
export async function placeObject(
  client: KubeClient,
  object: KubeObject,
  namespace?: string,
): Promise<KubeObject> {
  const isNamespaced =
    (await client.isNamespaced(object).catch(ignoreStatus(404))) ?? true;
  return {
    ...object,
    metadata: {
      ...object.metadata,
      namespace: isNamespaced ? namespace : undefined,
    },
  };
}

/** Namespaces and CRDs, which other objects need, come first. */
export function isDefinition({ kind }: { kind: string }): boolean {
  return kind === 'Namespace' || kind === 'CustomResourceDefinition';
}
