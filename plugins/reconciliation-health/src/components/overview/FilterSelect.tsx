import { Select } from '@backstage/ui';
import { useAddress } from '../../overview/useAddress';

const SEARCH_FROM = 10;

export function FilterSelect<T extends string>(props: {
  name: 'owner' | 'system' | 'cluster' | 'environment' | 'health' | 'code';
  label: string;
  choices?: readonly T[];
  labelOf?(value: T): string;
}) {
  const { name, label, choices = [], labelOf = String } = props;
  const { filter, change } = useAddress();
  const chosen = (filter[name] ?? []) as T[];
  // A value in the address filters even if nothing has it any more, so it must show.
  const values = [...new Set([...choices, ...chosen])];
  return (
    <Select
      label={label}
      placeholder="All"
      selectionMode="multiple"
      search={values.length >= SEARCH_FROM || undefined}
      options={values.map(id => ({ id, label: labelOf(id) }))}
      value={chosen}
      onChange={keys => change({ [name]: keys.map(String) })}
    />
  );
}
