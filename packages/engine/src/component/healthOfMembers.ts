import type { RuleContext } from '../evaluation/Rule';
import { objectHealth } from '../health/objectHealth';
import { PersistentVolumeClaim } from '../kinds/storage';
import { CronJob, isWorkload, Pod } from '../kinds/workloads';
import type { ClusterObject } from '../model/ClusterObject';
import { type Health, worstHealth } from '../model/Health';

export const TEARDOWN_ANNOTATION = 'reconciliation-health/teardown';

function speaksForComponent(
  member: ClusterObject,
  { graph }: RuleContext,
): boolean {
  // A workload answers for what it runs: an old failed run or an evicted pod is history, not health.
  if (isWorkload(member) && graph.sourcesOf(member, 'owns').some(isWorkload))
    return false;
  if (CronJob.is(member))
    return member.annotations[TEARDOWN_ANNOTATION] !== 'true';
  // A claim may wait for its first consumer for ever.
  if (PersistentVolumeClaim.is(member) && member.status.phase === 'Pending')
    return graph.sourcesOf(member, 'mounts').some(Pod.is);
  return true;
}

/** For a component with no finding. It would have one if anything had been wrong for long. */
export function healthOfMembers(
  members: Set<ClusterObject>,
  context: RuleContext,
): Health {
  const healths = [...members]
    .filter(member => speaksForComponent(member, context))
    .map(member => objectHealth(member, context));
  if (healths.length === 0) return members.size > 0 ? 'healthy' : 'unknown';
  // One member on its way out is a change to the component, not its deletion.
  return worstHealth(
    healths.map(health => (health === 'deleting' ? 'progressing' : health)),
  );
}
