import { GroupKind, kindKey, Rule } from 'reconciliation-health-engine';
import { ClusterSettings, Settings } from '../../config/Settings';

/** What a scanner needs of the config. Plain data, so that it can go to another thread. */
export interface ScanSettings
  extends Pick<
      Settings,
      | 'conventions'
      | 'environments'
      | 'gitOpsNamespaces'
      | 'kinds'
      | 'maxObjectsPerCluster'
      | 'notifications'
      | 'retentionMs'
      | 'staleAfterMs'
      | 'timeoutMs'
    >,
    Pick<ClusterSettings, 'direct' | 'namespaces'> {
  cluster: string;
  hasActions: boolean;
  /** Left out where no module has added a rule. */
  modules?: {
    watched: GroupKind[];
    /** By `kindKey`. Left out where a rule checks every object. */
    checked?: string[];
  };
}

export function scanSettingsOf(
  cluster: string,
  settings: Settings,
  {
    rules,
    kinds: watched,
  }: { rules: readonly Rule[]; kinds: readonly GroupKind[] },
): ScanSettings {
  const {
    conventions,
    environments,
    gitOpsNamespaces,
    kinds,
    maxObjectsPerCluster,
    notifications,
    retentionMs,
    staleAfterMs,
    timeoutMs,
  } = settings;
  const { direct, namespaces } = settings.clusters.get(cluster) ?? {};
  return {
    cluster,
    direct,
    namespaces,
    conventions,
    environments,
    gitOpsNamespaces,
    kinds,
    maxObjectsPerCluster,
    notifications,
    retentionMs,
    staleAfterMs,
    timeoutMs,
    hasActions: settings.actions.clusters.has(cluster),
    ...(rules.length > 0 && {
      modules: {
        // A module may hand over a kind that has functions.
        watched: watched.map(({ group, kind }) => ({ group, kind })),
        checked: rules.every(rule => rule.kinds)
          ? rules.flatMap(rule => rule.kinds?.map(kindKey) ?? [])
          : undefined,
      },
    }),
  };
}
