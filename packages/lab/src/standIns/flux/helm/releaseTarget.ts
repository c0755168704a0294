import { sha256 } from '../../../util/sha256';
import type { HelmRelease, ReleaseTarget } from './types';

/** Where the spec wants the release. */
export function wantedTarget({ metadata, spec }: HelmRelease): ReleaseTarget {
  const { namespace = 'default' } = metadata;
  const name =
    spec.releaseName ??
    [spec.targetNamespace, metadata.name].filter(Boolean).join('-');
  return {
    name:
      name.length > 53
        ? `${name.slice(0, 40)}-${sha256(name).slice(0, 12)}`
        : name,
    namespace: spec.targetNamespace ?? namespace,
    storageNamespace: spec.storageNamespace ?? namespace,
  };
}

/** Where the status says that it is. */
export function recordedTarget({
  status: { history, storageNamespace },
}: HelmRelease): ReleaseTarget | undefined {
  const latest = history?.[0];
  return latest && storageNamespace
    ? { name: latest.name, namespace: latest.namespace, storageNamespace }
    : undefined;
}
