import { Buckets, fewestAmong } from '../../model/tracking/Buckets';
import { meetsRequirement } from './labelSelector';

type Labels = Readonly<Record<string, string | undefined>>;

/** As a workload or a budget writes it. */
export interface Selector {
  matchLabels?: Record<string, string>;
  matchExpressions?: { key?: string; operator?: string; values?: string[] }[];
}

/** The name under which something of a namespace is filed for one of its labels. */
export function labelName(
  namespace: string | undefined,
  key: string,
  value: string | undefined,
): string {
  return `${namespace}/${key}=${value}`;
}

export function isSelected(
  labels: Labels,
  { matchLabels = {}, matchExpressions = [] }: Selector,
): boolean {
  return (
    Object.entries(matchLabels).every(
      ([key, value]) => labels[key] === value,
    ) && matchExpressions.every(one => meetsRequirement(labels, one))
  );
}

/** All that a selector can match, so that many selectors in one namespace do not each read all of it. Nothing where it names no value. */
export function candidatesFor<T extends { key: string }>(
  namespace: string | undefined,
  { matchLabels = {}, matchExpressions = [] }: Selector,
  filedByLabel: (key: string) => Buckets<T>,
): readonly T[] | undefined {
  return fewestAmong(
    [
      ...Object.entries(matchLabels).map(([key, value]) => ({
        key,
        values: [value],
      })),
      ...matchExpressions.filter(({ operator }) => operator === 'In'),
    ].map(({ key = '', values = [] }) => ({
      buckets: filedByLabel(key),
      names: values.map(value => labelName(namespace, key, value)),
    })),
  );
}
