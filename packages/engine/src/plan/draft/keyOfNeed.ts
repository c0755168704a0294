import { kindKey } from '../../model/Ref';
import { ReadNeed } from './PlanRequest';

/**
 * Equal for two needs that the same read meets.
 * @public
 */
export function keyOfNeed({
  cluster,
  kind,
  namespace,
  labelSelector,
}: ReadNeed): string {
  return JSON.stringify([
    cluster,
    kind && kindKey(kind),
    namespace,
    labelSelector,
  ]);
}
