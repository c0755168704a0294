import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { helmRecords } from '../../cluster/kinds/core/Secret';
import {
  type PlainRelease,
  wereRecordsRead,
} from '../../cluster/plainReleasesIn';
import type { NotChecked } from '../../model/Snapshot';

/** Reading Helm's records is optional, so not having them is a gap only for those who have a plain release. */
export function unreadRecordsGap(
  graph: ClusterGraph,
  releases: readonly PlainRelease[],
): NotChecked[] {
  const unread = releases.find(release => !wereRecordsRead(graph, release));
  if (!unread) return [];
  const cause =
    graph.of(unread).coverageOf(helmRecords)?.reason ??
    'The Secrets labelled `owner=helm` were not read.';
  return [
    {
      kind: helmRecords.kind,
      reason: `A Helm release that has failed or is locked would not show. ${cause}`,
    },
  ];
}

/** @public */
export function isHelmRecordsGap({ kind }: Pick<NotChecked, 'kind'>): boolean {
  return kind === helmRecords.kind;
}
