import type { Settings } from '../config/Settings';
import type { ListedCluster } from '../database/ClusterStore';

/** What the Kubernetes plugin has answered. `absent`: a 404. `failed`: nothing that tells of its clusters. */
export type Listing =
  | readonly Pick<ListedCluster, 'name' | 'unscannableReason'>[]
  | 'absent'
  | 'failed';

interface Facts {
  settings: Pick<Settings, 'actions' | 'clusters' | 'kubernetes'>;
  listing: Listing;
  known: readonly ListedCluster[];
  now: number;
  /** Whether another replica could have seen this cluster listed just now, under a newer config. */
  isContested(cluster: ListedCluster): boolean;
}

/** The clusters that there should be. One that the Kubernetes plugin has listed stays until it is known to be gone. */
export function mergeClusters(facts: Facts): Map<string, ListedCluster> {
  const { settings, listing, known } = facts;
  const names = new Set([
    ...(typeof listing === 'string' ? [] : listing.map(({ name }) => name)),
    ...known.map(({ name }) => name),
    ...settings.clusters.keys(),
    ...(listing === 'failed' ? [] : expectedIn(settings)),
  ]);
  return new Map(
    [...names].flatMap(name => {
      const cluster = nextOf(name, facts);
      return cluster ? [[name, cluster]] : [];
    }),
  );
}

/** Those that the config shows to exist, and leaves it to the Kubernetes plugin to list. */
function expectedIn({ actions, kubernetes }: Facts['settings']): string[] {
  return [
    ...kubernetes.fixedClusters,
    ...(kubernetes.discovers ? actions.clusters.keys() : []),
  ];
}

function nextOf(name: string, facts: Facts): ListedCluster | undefined {
  const { settings, listing, known, now } = facts;
  const configured = settings.clusters.get(name);
  if (configured?.exclude) return undefined;
  const isFixed = settings.kubernetes.fixedClusters.includes(name);
  const before = known.find(one => one.name === name);
  const listed =
    typeof listing === 'string'
      ? undefined
      : listing.find(one => one.name === name);

  let listedFrom = before?.listedFrom;
  if (listed) listedFrom = isFixed ? 'config' : 'elsewhere';
  else if (before && isKnownToBeGone(before, facts)) listedFrom = undefined;
  if (!configured && !listedFrom && !expectedIn(settings).includes(name))
    return undefined;

  const source = configured ? 'config' : 'kubernetes';
  if (configured?.direct) return { name, source, listedFrom };
  const { unscannableReason } = listed ?? before ?? {};
  const missingSince = listed
    ? undefined
    : before?.missingSince ?? (listing === 'failed' ? undefined : now);
  return { name, source, listedFrom, unscannableReason, missingSince };
}

/**
 * Only a cluster that the config had can be proven gone: by leaving the config, while the plugin lists exactly what is
 * left there. Any other answer shows that the plugin has a source which may be partial, or that its config is not ours.
 */
function isKnownToBeGone(
  cluster: ListedCluster,
  { settings, listing, isContested }: Facts,
): boolean {
  const { discovers, fixedClusters } = settings.kubernetes;
  return (
    cluster.listedFrom === 'config' &&
    !discovers &&
    typeof listing !== 'string' &&
    listing.every(({ name }) => fixedClusters.includes(name)) &&
    fixedClusters.every(name => listing.some(one => one.name === name)) &&
    !isContested(cluster)
  );
}
