import type { Condition } from '../../../model/ClusterObject';
import { conditionOf, trueCondition } from '../../../model/util/conditions';
import type { HelmRelease } from './HelmRelease';

export type HistoryEntry = NonNullable<
  HelmRelease['status']['history']
>[number];

/** The condition by which Flux says that it is running this Helm action now. */
export function runningAction(
  release: HelmRelease,
  action: 'install' | 'uninstall',
): Condition | undefined {
  const reconciling = trueCondition(release, 'Reconciling');
  return reconciling?.reason === 'Progressing' &&
    reconciling.message?.startsWith(`Running '${action}' action`)
    ? reconciling
    : undefined;
}

/** Flux installs only where Helm has no release. `StateError` is what it says of a record that was left behind. */
function hasFinishedUninstall(release: HelmRelease): boolean {
  return (
    conditionOf(release, 'Ready')?.reason !== 'StateError' &&
    (runningAction(release, 'install') !== undefined ||
      (conditionOf(release, 'Remediated') ?? conditionOf(release, 'Released'))
        ?.reason === 'UninstallSucceeded')
  );
}

/**
 * Newest first. Flux records only Helm's writes, and an uninstall ends by deleting its record, so one that finished
 * stays `uninstalling` in the status. Here it is `uninstalled`.
 */
export function historyOf(release: HelmRelease): HistoryEntry[] {
  const history = [...(release.status.history ?? [])].sort(
    (a, b) => (b.version ?? 0) - (a.version ?? 0),
  );
  if (history[0]?.status === 'uninstalling' && hasFinishedUninstall(release))
    history[0] = { ...history[0], status: 'uninstalled' };
  return history;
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
