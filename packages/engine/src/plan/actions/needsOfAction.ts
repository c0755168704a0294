import { basicNeeds } from '../../access/ActionAccess';
import type { AccessNeed } from '../../model/Access';
import type { Action } from '../../model/Finding';
import { uniqueBy } from '../../model/util/collections';
import { actions } from './actions';

/** The chart's value that grants an action. */
export function valueOfAction(action: Action): string {
  return `actor.actions.${action}`;
}

/**
 * All that an action can need of its credential, custom kinds aside. It is allowed where none is missing that is not optional.
 * @public
 */
export function needsOfAction(action: Action): readonly AccessNeed[] {
  const { sees, needs } = actions[action].access;
  // The executor looks at an object before it writes to it.
  const looks = needs
    .filter(({ verb }) => verb !== 'get' && verb !== 'list')
    .map(one => ({
      ...one,
      verb: 'get' as const,
      resource: one.resource.split('/')[0],
    }));
  const all = [...needs, ...basicNeeds(sees), ...looks].map(one => ({
    ...one,
    value: one.value ?? valueOfAction(action),
  }));
  return uniqueBy(
    [...all.filter(one => !one.optional), ...all.filter(one => one.optional)],
    ({ verb, group, resource, scope, value }) =>
      [verb, group, resource, scope, value].join(' '),
  );
}
