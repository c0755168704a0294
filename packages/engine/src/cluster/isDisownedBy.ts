import type { ClusterObject } from '../model/ClusterObject';
import { oncePerPair } from '../model/util/oncePer';
import type { ClusterGraph } from './graph/ClusterGraph';
import { isHook, manifestOf, provenMembersOf } from './holdingsOf';
import { HelmRelease } from './kinds/flux/HelmRelease';
import { releaseIdentityOf } from './kinds/flux/releaseIdentityOf';
import { storedRevisionsOf } from './storedRevisionsOf';

const recordedMembersOf = oncePerPair(
  (graph: ClusterGraph, release: HelmRelease) =>
    manifestOf(storedRevisionsOf(graph, release)[0]) &&
    new Set(provenMembersOf(graph, release)),
);

/** Whether Helm's records were read, and show that an object only carries this release's labels. */
export function isDisownedBy(
  graph: ClusterGraph,
  manager: ClusterObject,
  object: ClusterObject,
): boolean {
  if (
    !HelmRelease.is(manager) ||
    !graph.sourcesOf(object, 'manages').includes(manager) ||
    // The record of the revision that made a hook may be superseded, or dropped.
    (isHook(object) &&
      object.namespace === releaseIdentityOf(manager).namespace)
  )
    return false;
  const members = recordedMembersOf(graph, manager);
  return members !== undefined && !members.has(object);
}
