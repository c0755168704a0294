import { ANY_KIND, EXTRA_KINDS } from '../access/ActionAccess';
import { nameOfResource, placeOf } from '../access/needs';
import type { Access, PlanAccess } from '../model/Access';
import type { Action } from '../model/Finding';
import { groupBy, unique } from '../model/util/collections';
import { code, listed, sentences } from '../model/util/wording';
import { actions } from './actions/actions';
import { needsOfAction, valueOfAction } from './actions/needsOfAction';
import type { PlanNote } from './draft/Plan';

/**
 * The value of the Helm chart that lets an action do this.
 * @public
 */
export function valueGranting(action: Action, access: Access): string {
  const { verb, group, resource } = access;
  const { sees, onCustomKinds = [] } = actions[action].access;
  const exact = needsOfAction(action).find(
    one =>
      one.verb === verb && one.group === group && one.resource === resource,
  );
  if (exact) return exact.value;
  if (verb === 'list' && sees === 'everything') return valueOfAction(action);
  return resource !== '*' && ['get', 'list', ...onCustomKinds].includes(verb)
    ? EXTRA_KINDS
    : ANY_KIND;
}

const isRead = ({ verb }: Access) => verb === 'get' || verb === 'list';

/** Whoever may not list a namespace's kinds need not be told of each. */
function withoutImplied(missing: readonly PlanAccess[]): PlanAccess[] {
  const wholes = missing.filter(({ resource }) => resource === '*');
  return missing.filter(
    one =>
      one.resource === '*' ||
      !isRead(one) ||
      !wholes.some(
        ({ namespace, cluster }) =>
          namespace === one.namespace && cluster === one.cluster,
      ),
  );
}

function describeAll(missing: readonly PlanAccess[]): string {
  const writesFirst = [...missing].sort(
    (a, b) => Number(isRead(a)) - Number(isRead(b)),
  );
  return listed(
    unique(
      writesFirst.map(one => `${code(one.verb)} on ${nameOfResource(one)}`),
    ),
  );
}

function remedy(value: string, { namespace }: Access): string {
  if (value === EXTRA_KINDS)
    return `An administrator can add that to the Helm chart's value ${code(
      value,
    )}.`;
  return `An administrator can grant that ${
    namespace ? 'there' : 'for the whole cluster'
  } with the Helm chart's value ${code(value)}.`;
}

/**
 * What a plan says of the access that its credential lacks: a note for each place and each value of the chart that
 * would grant some. `cluster` is the plan's own.
 * @public
 */
export function notesOnAccess(
  { action, cluster }: { action: Action; cluster: string },
  missing: readonly PlanAccess[],
): Record<'blockers' | 'warnings', PlanNote[]> {
  const notesOn = (some: readonly PlanAccess[]) =>
    [
      ...groupBy(some, one =>
        JSON.stringify([
          one.cluster,
          one.namespace,
          one.ifLacking,
          valueGranting(action, one),
        ]),
      ).values(),
    ].map((alike): PlanNote => {
      const [first] = alike;
      return {
        code: 'missing-access',
        message: sentences(
          `The credential for actions in cluster ${code(
            first.cluster ?? cluster,
          )} lacks ${describeAll(alike)} ${placeOf(first)}.`,
          first.ifLacking,
          remedy(valueGranting(action, first), first),
        ),
      };
    });
  return {
    blockers: notesOn(withoutImplied(missing.filter(one => !one.ifLacking))),
    warnings: notesOn(missing.filter(one => one.ifLacking)),
  };
}
