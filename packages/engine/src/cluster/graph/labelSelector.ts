import { LabelRequirement, LabelSelector } from '../../model/Selection';

/** @public */
export const ID_LABEL = 'backstage.io/kubernetes-id';

type Labels = Readonly<Record<string, string | undefined>>;

const NAME = '[A-Za-z0-9](?:[\\w.-]{0,61}[A-Za-z0-9])?';
const KEY = `((?:[a-z0-9.-]{1,253}/)?${NAME})`;
const PRESENCE = new RegExp(`^(!?)\\s*${KEY}$`);
const COMPARISON = new RegExp(`^${KEY}\\s*(==?|!=|>|<)\\s*(${NAME})?$`);
const SET = new RegExp(`^${KEY}\\s+(in|notin)\\s*\\(([^()]*)\\)$`);
const VALUE = new RegExp(`^(?:${NAME})?$`);

const comparisons: Record<string, LabelRequirement['operator']> = {
  '=': 'In',
  '==': 'In',
  '!=': 'NotIn',
  '>': 'Gt',
  '<': 'Lt',
};

function parseRequirement(text: string): LabelRequirement {
  const presence = PRESENCE.exec(text);
  if (presence)
    return {
      key: presence[2],
      operator: presence[1] ? 'DoesNotExist' : 'Exists',
      values: [],
    };

  const comparison = COMPARISON.exec(text);
  if (comparison)
    return {
      key: comparison[1],
      operator: comparisons[comparison[2]],
      values: [comparison[3] ?? ''],
    };

  const set = SET.exec(text);
  const values = set?.[3].split(',').map(value => value.trim());
  if (set && values?.every(value => VALUE.test(value))) {
    return { key: set[1], operator: set[2] === 'in' ? 'In' : 'NotIn', values };
  }
  throw new Error(
    `${JSON.stringify(
      text.slice(0, 100),
    )} is not a label requirement. Write key=value, key!=value, key in (a,b), key notin (a,b), key or !key, with commas between them.`,
  );
}

/**
 * Reads a selector as `kubectl --selector` takes it. An empty one is an error, since it would select everything.
 * @public
 */
export function parseLabelSelector(text: string): LabelSelector {
  if (text.trim() === '') throw new Error('The label selector is empty.');
  return text.split(/,(?![^()]*\))/).map(part => parseRequirement(part.trim()));
}

export function meetsRequirement(
  labels: Labels,
  {
    key = '',
    operator,
    values = [],
  }: { key?: string; operator?: string; values?: string[] },
): boolean {
  const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return Number(value) > Number(values[0]);
    case 'Lt':
      return Number(value) < Number(values[0]);
    default:
      return false;
  }
}

export function matchesSelector(
  labels: Labels,
  selector: LabelSelector,
): boolean {
  return selector.every(requirement => meetsRequirement(labels, requirement));
}

/** For a list request. It may select more than the selector does, and is nothing where no object can match. */
export function formatLabelSelector(
  selector: LabelSelector,
): string | undefined {
  if (
    selector.some(
      ({ operator, values }) =>
        operator === 'In' && !values.some(value => VALUE.test(value)),
    )
  )
    return undefined;
  return selector
    .map(({ key, operator, values }) => {
      const possible = values.filter(value => VALUE.test(value)).join(',');
      if (operator === 'In') return `${key} in (${possible})`;
      if (operator === 'NotIn') return `${key} notin (${possible})`;
      return operator === 'DoesNotExist' ? `!${key}` : key;
    })
    .join(',');
}
