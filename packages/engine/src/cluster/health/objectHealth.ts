import type { ClusterObject } from '../../model/ClusterObject';
import type { Health } from '../../model/Health';
import { contextOf } from '../graph/contextOf';
import type { RuleContext } from '../graph/RuleContext';
import { isCustomKind, knownKind } from '../kinds/knownKinds';
import { isStatelessBuiltIn } from '../kinds/statelessBuiltIns';
import { customHealth } from './customHealth';
import { provenHealth } from './gitops/provenHealth';

/**
 * An object's own state, and for a GitOps object what bears that out. A kind that nothing here describes is `unknown`.
 * @public
 */
export function objectHealth(
  object: ClusterObject,
  asked: RuleContext,
): Health {
  const context = contextOf(asked, object);
  if (object.deletionTimestamp) return 'deleting';
  const kind = knownKind(object);
  if (kind) return provenHealth(object, kind.health(object, context), context);
  if (isCustomKind(object)) return customHealth(object, context);
  return isStatelessBuiltIn(object) ? 'healthy' : 'unknown';
}
