import type { HelmRelease } from './HelmRelease';

export type HistoryEntry = NonNullable<
  HelmRelease['status']['history']
>[number];

/** Newest first. */
export function historyOf(release: HelmRelease): HistoryEntry[] {
  return [...(release.status.history ?? [])].sort(
    (a, b) => (b.version ?? 0) - (a.version ?? 0),
  );
}

/** What Helm calls the release, and where it keeps it. The status knows best, since Flux shortens long names. */
export function releaseIdentityOf(release: HelmRelease): {
  name: string;
  namespace?: string;
  storageNamespace?: string;
} {
  const { releaseName, targetNamespace, storageNamespace } = release.spec;
  const [latest] = historyOf(release);
  return {
    name:
      latest?.name ??
      releaseName ??
      (targetNamespace ? `${targetNamespace}-${release.name}` : release.name),
    namespace: latest?.namespace ?? targetNamespace ?? release.namespace,
    storageNamespace:
      release.status.storageNamespace ?? storageNamespace ?? release.namespace,
  };
}
