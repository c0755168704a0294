import { ClusterObject } from '../../model/ClusterObject';
import { reachable } from '../../model/util/collections';
import { trialEndOf } from '../fields/trialMark';
import { RuleContext } from '../graph/RuleContext';
import { ID_LABEL } from '../graph/labelSelector';
import { PersistentVolume } from '../kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../kinds/storage/PersistentVolumeClaim';
import { isRolling } from '../kinds/workloads/workloadKinds';

/** When the trial ends that has switched off this object, or something that it comes from. */
export function trialOf(
  object: ClusterObject,
  { graph, now, observations }: RuleContext,
): string | undefined {
  const lineage = reachable([object], one =>
    // A workload that is off has a mark of its own, and what is labelled for another component is not this one's.
    isRolling(one) && one.owners.length === 0
      ? []
      : graph
          .sourcesOf(one, 'owns', 'manages')
          .filter(
            ({ labels }) =>
              (one.labels[ID_LABEL] ?? labels[ID_LABEL]) ===
              (labels[ID_LABEL] ?? one.labels[ID_LABEL]),
          ),
  );
  return [...lineage]
    .map(one => trialEndOf(one, now, observations.freezes))
    .find(Boolean);
}

/** Whether its troubles are what a trial is expected to cause. Those of its data never are. */
export function isRestingOnTrial(
  object: ClusterObject,
  context: RuleContext,
): boolean {
  return (
    !object.deletionTimestamp &&
    !PersistentVolumeClaim.is(object) &&
    !PersistentVolume.is(object) &&
    trialOf(object, context) !== undefined
  );
}
