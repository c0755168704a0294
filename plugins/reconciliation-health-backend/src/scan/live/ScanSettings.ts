import { GroupKind, kindKey, Rule } from 'reconciliation-health-engine';
import { ClusterSettings, Settings } from '../../config/Settings';

const PASSED_ON = [
  'conventions',
  'environments',
  'gitOpsNamespaces',
  'kinds',
  'maxObjectsPerCluster',
  'notifications',
  'retentionMs',
  'staleAfterMs',
  'timeoutMs',
] as const;
type PassedOn = Pick<Settings, (typeof PASSED_ON)[number]>;

/** What a scanner needs of the config. Plain data, so that it can go to another thread. */
export interface ScanSettings
  extends PassedOn,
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
  { rules, kinds }: { rules: readonly Rule[]; kinds: readonly GroupKind[] },
): ScanSettings {
  const passedOn = Object.fromEntries(
    PASSED_ON.map(key => [key, settings[key]]),
  ) as PassedOn;
  const { direct, namespaces } = settings.clusters.get(cluster) ?? {};
  return {
    cluster,
    direct,
    namespaces,
    ...passedOn,
    hasActions: settings.actions.clusters.has(cluster),
    ...(rules.length > 0 && {
      modules: {
        // A module may hand over a kind that has functions.
        watched: kinds.map(({ group, kind }) => ({ group, kind })),
        checked: rules.every(rule => rule.kinds)
          ? rules.flatMap(rule => rule.kinds?.map(kindKey) ?? [])
          : undefined,
      },
    }),
  };
}
