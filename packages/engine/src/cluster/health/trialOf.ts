import { ClusterObject } from '../../model/ClusterObject';
import { reachable } from '../../model/util/collections';
import { trialEndOf } from '../fields/trialMark';
import { RuleContext } from '../graph/RuleContext';
import { PersistentVolume } from '../kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../kinds/storage/PersistentVolumeClaim';

/** When the trial ends that has switched off this object, or something that it comes from. */
export function trialOf(
  object: ClusterObject,
  { graph, now }: RuleContext,
): string | undefined {
  const lineage = reachable([object], one =>
    graph.sourcesOf(one, 'owns', 'manages'),
  );
  return [...lineage].map(one => trialEndOf(one, now)).find(Boolean);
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
