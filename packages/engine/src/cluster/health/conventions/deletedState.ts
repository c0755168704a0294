import type { ClusterObject } from '../../../model/ClusterObject';
import type { StatusTest } from '../../../model/KindConvention';
import { kindKey } from '../../../model/Ref';
import type { RuleContext } from '../../graph/RuleContext';
import { isCustomKind } from '../../kinds/knownKinds';
import { passedTest, type Witness } from './passedTest';

const USUAL: StatusTest[] = [
  { condition: 'Deleted' },
  ...['phase', 'state', 'status'].map(field => ({
    field,
    values: ['Deleted', 'deleted', 'DELETED'],
  })),
];

/** The condition or field by which a custom object reports that it has been deleted. */
export function deletedState(
  object: ClusterObject,
  { conventions }: Pick<RuleContext, 'conventions'>,
): Witness | undefined {
  if (!isCustomKind(object)) return undefined;
  const stated = conventions.get(kindKey(object))?.deleted;
  return passedTest(object, stated?.length ? stated : USUAL);
}

/**
 * Whether a custom object is in its `deleted` state: the configured one, or else a `Deleted` phase or condition.
 * @public
 */
export function reportsDeleted(
  object: ClusterObject,
  context: Pick<RuleContext, 'conventions'>,
): boolean {
  return deletedState(object, context) !== undefined;
}
