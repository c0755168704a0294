import { isWorkloadKind } from '../../access/ActionAccess';
import { inCluster } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { ClusterObject } from '../../model/ClusterObject';
import { reachable } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

/** Replacing pods can do without the kinds that are forbidden, as long as it does no more and no claim can hang from one. */
export function guardPartialSurveys(draft: Draft): void {
  const { effects } = draft;
  const onlyReplacesPods = [
    ...effects.removal,
    ...effects.exposedTo('controller', 'code'),
  ].every(isWorkloadKind);
  for (const { namespace, graph } of draft.partialSurveys.values()) {
    if (!onlyReplacesPods) {
      draft.requireWholeSurvey(namespace, graph);
      continue;
    }
    for (const { owners } of reachable<ClusterObject>(
      graph.listIn(PersistentVolumeClaim, namespace),
      one => graph.sourcesOf(one, 'owns'),
    ))
      for (const owner of owners) draft.requireRead(owner, namespace, graph);
    draft.warn(
      'not-read',
      `The credential may not list every kind in namespace ${code(
        namespace,
      )}${inCluster(
        graph,
      )}. If a pod owns an object that was not read, such as a Secret, that goes with the pod, even if it is protected.`,
    );
  }
}
