import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { defineSurvey } from '../../cluster/graph/defineSurvey';
import { helmRecords } from '../../cluster/kinds/core/Secret';
import {
  plainReleaseOf,
  plainReleasesAmong,
  wereRecordsRead,
} from '../../cluster/plainReleasesIn';
import { ClusterObject } from '../../model/ClusterObject';
import type { NotChecked } from '../../model/Snapshot';

const unreadReleases = defineSurvey({
  name: 'plain-releases',
  look(object, graph) {
    const release = plainReleaseOf(graph, object);
    return release && !wereRecordsRead(graph, release)
      ? { names: ['unread'], value: {} }
      : undefined;
  },
});

/** Reading Helm's records is optional, so not having them is a gap only for those who have a plain release. */
export function unreadRecordsGap(
  graph: ClusterGraph,
  members?: readonly ClusterObject[],
): NotChecked[] {
  if (graph.wasRead(helmRecords)) return [];
  const isUnread = members
    ? plainReleasesAmong(graph, members).some(
        release => !wereRecordsRead(graph, release),
      )
    : unreadReleases(graph).has('unread');
  if (!isUnread) return [];
  const cause =
    graph.coverageOf(helmRecords)?.reason ??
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
