import type {
  EntityObject,
  EntityObjects,
} from 'backstage-plugin-reconciliation-health-common';
import { shortRevision } from 'backstage-plugin-reconciliation-health-common';

export interface VersionRow {
  name: string;
  /** For each cluster in turn. Empty where it has no such object. */
  versions: string[][];
  differs: boolean;
}

/** What these run follows from the object above them. */
const FOLLOWERS = ['Pod', 'ReplicaSet', 'Job'];

function versionsOf({
  ref,
  images = [],
  chart,
  commit,
}: EntityObject): string[] {
  return FOLLOWERS.includes(ref.kind)
    ? []
    : [
        ...images,
        ...(chart ? [chart] : []),
        ...(commit ? [shortRevision(commit.id)] : []),
      ];
}

/** One row for each kind and name, since the namespace is often an environment's own. Those that differ come first. */
export function compareVersions(
  clusters: EntityObjects['clusters'],
): VersionRow[] {
  const rows = new Map<string, Set<string>[]>();
  clusters.forEach(({ objects }, column) => {
    // A root on a hub is compared under the clusters that it deploys to.
    const elsewhere = new Set(
      clusters
        .flatMap(other => other.objects)
        .flatMap(
          ({ ref }) => (ref.cluster === clusters[column].name && ref.uid) || [],
        ),
    );
    for (const object of objects.filter(
      one => versionsOf(one).length > 0 && !elsewhere.has(one.ref.uid ?? ''),
    )) {
      const name = `${object.ref.kind} ${object.ref.name}`;
      const cells = rows.get(name) ?? clusters.map(() => new Set<string>());
      rows.set(name, cells);
      versionsOf(object).forEach(version => cells[column].add(version));
    }
  });
  return [...rows]
    .map(([name, cells]) => {
      const versions = cells.map(cell => [...cell].sort());
      return {
        name,
        versions,
        differs:
          new Set(versions.filter(({ length }) => length > 0).map(String))
            .size > 1,
      };
    })
    .sort(
      (a, b) =>
        Number(b.differs) - Number(a.differs) ||
        a.name.localeCompare(b.name, 'en'),
    );
}
