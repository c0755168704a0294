import {
  type AccessNeed,
  type AccessVerb,
  needsOfAction,
  plannableActions,
  readerNeeds,
} from 'reconciliation-health-engine';
import { ANY_KIND } from '../../packages/engine/src/access/ActionAccess';
import { groupBy } from '../../packages/engine/src/model/util/collections';
import { actions } from '../../packages/engine/src/plan/actions/actions';
import { valueOfAction } from '../../packages/engine/src/plan/actions/needsOfAction';

export const actorNeeds = plannableActions.flatMap(needsOfAction);

export const anyKindNeeds = (['list', 'patch', 'delete'] as const).map(
  (verb): AccessNeed => ({
    verb,
    group: '*',
    resource: '*',
    scope: 'namespace',
    optional: true,
    value: ANY_KIND,
  }),
);

/** By the chart's value. */
export const needsByValue = groupBy(
  [...Object.values(readerNeeds).flat(), ...actorNeeds, ...anyKindNeeds],
  ({ value }) => value,
);

/** What each value grants on its account's `extraKinds`. */
export const verbsOnExtraKinds = new Map<string, AccessVerb[]>([
  [readerNeeds.scan[0].value, ['list', 'watch']],
  ...plannableActions.map((action): [string, AccessVerb[]] => [
    valueOfAction(action),
    ['get', 'list', ...(actions[action].access.onCustomKinds ?? [])],
  ]),
]);
