import { code } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import { findTargets, kindOfTarget } from '../draft/findTargets';
import { type Component, componentOf } from './componentOf';
import type { EarlierRemoval } from './sparing';

/** For an action on a whole component, which is named by its root or else by its entity. */
export function forComponent(
  plan: (draft: Draft, component: Component) => void,
  earlierOf: (draft: Draft) => EarlierRemoval | undefined = ({ request }) =>
    request.decommissioned,
): (draft: Draft) => void {
  return draft => {
    const { target, entity, action } = draft.request;
    if (!target && !entity) {
      draft.block(
        'not-applicable',
        `${code(action)} needs an entity or a root object.`,
      );
      return;
    }
    // A root that has gone since the confirmation is not missed.
    const root = draft.confirmed?.plan.target;
    const isNamed = target && !(root && draft.findLive([root]).length === 0);
    const [found] = isNamed ? findTargets(draft, kindOfTarget(draft)) : [];
    if (isNamed && !found) return;
    const component = componentOf(draft, found, earlierOf(draft));
    // Even a plan that writes nothing tells of them.
    draft.targets.push(...component.roots);
    plan(draft, component);
  };
}
