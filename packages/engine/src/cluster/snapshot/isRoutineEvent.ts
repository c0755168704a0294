import type { ClusterObject } from '../../model/ClusterObject';
import { Event } from '../kinds/core/Event';

// What every pod that starts and stops is told. `Pulling` and `Pulled` are not here: they say what a slow start waits for.
const POD_LIFECYCLE = new Set(['Scheduled', 'Created', 'Started', 'Killing']);

/**
 * An Event that is plentiful and that no rule needs. Other Normal ones count: rules take them for signs that
 * something is still under way, such as a scale-up, a rollout or a provisioning.
 * @public
 */
export function isRoutineEvent(object: ClusterObject): boolean {
  if (!Event.is(object)) return false;
  const { type, reason = '', about } = object.spec;
  return (
    type !== 'Warning' && about?.kind === 'Pod' && POD_LIFECYCLE.has(reason)
  );
}
