import type { RuleContext } from '../../cluster/graph/RuleContext';
import type { LostParents } from '../../model/Observations';
import { refKey } from '../../model/Ref';
import { orphanedFamilies } from './orphanedFamilies';

/**
 * What to pass to the next evaluation as `observations.lostParents`, so that a removal under way raises no zombie.
 * @public
 */
export function observeLostParents(context: RuleContext): LostParents {
  return new Map(
    orphanedFamilies(context).map(({ parent, missedAt }) => [
      refKey(parent.ref),
      missedAt,
    ]),
  );
}
