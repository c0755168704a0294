import type { StatusTest } from '../../../model/KindConvention';
import { isDefined } from '../../../model/util/collections';
import type { CustomObject } from '../../fields/CustomObject';
import type { Signal } from './Signal';

export type Witness = Omit<Signal, 'meaning'>;

function witnessOf(
  { status }: CustomObject,
  test: StatusTest,
): Witness | undefined {
  if ('field' in test) {
    const field = test.field.replace(/\[(\d+)\]/g, '.$1');
    const value = status.fields?.[field];
    return value !== undefined && test.values.includes(value)
      ? { field }
      : undefined;
  }
  const condition = [
    ...(status.conditions ?? []),
    ...(status.partConditions ?? []),
  ].find(
    ({ type, status: actual, reason = '' }) =>
      type === test.condition &&
      actual?.toLowerCase() === (test.status ?? 'True').toLowerCase() &&
      (!test.reasons?.length || test.reasons.includes(reason)),
  );
  return condition && { condition };
}

/** The condition or field that meets one of the tests. */
export function passedTest(
  object: CustomObject,
  tests: readonly StatusTest[] = [],
): Witness | undefined {
  return tests.map(test => witnessOf(object, test)).find(isDefined);
}
