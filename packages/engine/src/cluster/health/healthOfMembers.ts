import type { ClusterObject } from '../../model/ClusterObject';
import { type Health, worstHealth } from '../../model/Health';
import type { RuleContext } from '../graph/RuleContext';
import { Namespace } from '../kinds/core/Namespace';
import { isCustomKind, knownKind } from '../kinds/knownKinds';
import { PersistentVolume } from '../kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../kinds/workloads/CronJob';
import { Pod } from '../kinds/workloads/Pod';
import { isWorkload } from '../kinds/workloads/workloadKinds';
import { isSettingsOnly } from './conventions/isSettingsOnly';
import { isSpokenFor, isSupersededRun } from './isSupersededRun';
import { objectHealth } from './objectHealth';

export const TEARDOWN_ANNOTATION = 'reconciliation-health/teardown';

function customSpeaks(member: ClusterObject, context: RuleContext): boolean {
  if (isSupersededRun(member, context) || isSpokenFor(member, context))
    return false;
  if (objectHealth(member, context) !== 'unknown') return true;
  // An operator's own records are answered for by the object that they belong to.
  return (
    !isSettingsOnly(member, context) &&
    !context.graph.sourcesOf(member, 'owns').some(isCustomKind)
  );
}

/** Without a finding, a failure that a rule watches is still within its grace period. */
function healthWithinGrace(
  member: ClusterObject,
  context: RuleContext,
): Health {
  const health = objectHealth(member, context);
  const hasGrace = isCustomKind(member) || knownKind(member)?.hasGrace;
  return health === 'degraded' && hasGrace ? 'progressing' : health;
}

function speaksForComponent(
  member: ClusterObject,
  context: RuleContext,
): boolean {
  const { graph } = context;
  if (isCustomKind(member)) return customSpeaks(member, context);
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
    .map(member => healthWithinGrace(member, context));
  // A namespace or a volume that nothing uses proves nothing of the component.
  if (
    [...members].every(
      member => Namespace.is(member) || PersistentVolume.is(member),
    )
  )
    return 'unknown';
  if (healths.length === 0) return members.size > 0 ? 'healthy' : 'unknown';
  // One member on its way out is a change to the component, not its deletion.
  return worstHealth(
    healths.map(health => (health === 'deleting' ? 'progressing' : health)),
  );
}
