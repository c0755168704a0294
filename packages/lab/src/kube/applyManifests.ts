import { waitFor } from '../util/waitFor';
import type { KubeClient } from './KubeClient';
import { kinds } from './kinds';
import { parseManifests } from './parseManifests';
import type { KubeObject, Manifests } from './types';

type CrdSpec = {
  group: string;
  names: { kind: string };
  versions: { name: string; served: boolean }[];
};

/** Applies in order, and waits until each Namespace takes pods and each CRD is served. */
export async function applyManifests(
  client: KubeClient,
  manifests: Manifests,
): Promise<KubeObject[]> {
  const applied = [];
  for (const object of parseManifests(manifests)) {
    const { name } = object.metadata;
    applied.push(await client.apply(object));
    if (object.kind === kinds.namespace.kind) {
      await waitFor(`the default service account of ${name}`, () =>
        client.get({
          ...kinds.serviceAccount,
          namespace: name,
          name: 'default',
        }),
      );
    } else if (object.kind === kinds.crd.kind) {
      const { group, names, versions } = object.spec as CrdSpec;
      const apiVersion = `${group}/${
        versions.find(version => version.served)?.name
      }`;
      await waitFor(`${name} to be served`, () =>
        client.pathOf({ apiVersion, kind: names.kind }),
      );
    }
  }
  return applied;
}
