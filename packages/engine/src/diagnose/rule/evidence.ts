import type { Condition } from '../../model/ClusterObject';
import type { Evidence } from '../../model/Finding';

/** Spread it into a list: it is empty where there is nothing to show. */
export function fact(
  label: string,
  text: string | number | undefined,
): Evidence[] {
  return text === undefined || text === ''
    ? []
    : [{ label, text: String(text) }];
}

export function output(label: string, text: string | undefined): Evidence[] {
  return text ? [{ label, text, preformatted: true }] : [];
}

export function conditionFacts(
  ...conditions: (Condition | undefined)[]
): Evidence[] {
  return conditions.flatMap(condition => {
    if (!condition) return [];
    const { type = 'Condition', status, reason, message } = condition;
    return fact(
      status ? `${type}=${status}` : `${type}`,
      [reason, message].filter(Boolean).join(': '),
    );
  });
}
