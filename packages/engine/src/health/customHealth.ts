import type { RuleContext } from '../evaluation/Rule';
import type { CustomObject } from '../kinds/CustomObject';
import type { Health } from '../model/Health';
import { conditionOf, isOutdated } from '../util/conditions';

export function customHealth(
  object: CustomObject,
  _context: RuleContext,
): Health {
  const ready = conditionOf(object, 'Ready');
  if (ready?.status === 'True')
    return isOutdated(object, ready) ? 'progressing' : 'healthy';
  return ready?.status === 'False' ? 'degraded' : 'unknown';
}
