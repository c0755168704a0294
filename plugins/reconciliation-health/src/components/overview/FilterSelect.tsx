import Chip from '@material-ui/core/Chip';
import { makeStyles } from '@material-ui/core/styles';
import CheckIcon from '@material-ui/icons/Check';
import Autocomplete from '@material-ui/lab/Autocomplete';
import { useId, useState } from 'react';
import { useAddress } from '../../overview/useAddress';
import { FilterField } from './FilterField';

const useStyles = makeStyles(theme => ({
  // Room for what is chosen.
  filtering: { '&&': { flexBasis: 190 }, '&&& input': { minWidth: 0 } },
  tag: { marginBlock: 1, height: 22 },
  popper: { minWidth: 'min(320px, 90vw)' },
  option: {
    gap: theme.spacing(1),
    fontSize: '0.875rem',
    overflowWrap: 'anywhere',
    '&[aria-selected=false] svg': { visibility: 'hidden' },
  },
}));

export function FilterSelect<T extends string>(props: {
  name: 'owner' | 'system' | 'cluster' | 'environment' | 'health' | 'code';
  label: string;
  choices?: readonly T[];
  labelOf?(value: T): string;
}) {
  const { name, label, choices = [], labelOf = String } = props;
  const { filtering, ...classes } = useStyles();
  const id = useId();
  const [open, setOpen] = useState(false);
  const [search, setSearch] = useState('');
  const { filter, change } = useAddress();
  const chosen = (filter[name] ?? []) as T[];
  const chipId = (index: number) => `${id}-chosen-${index}`;
  return (
    <Autocomplete<T, true, true>
      id={id}
      className={chosen.length ? filtering : undefined}
      classes={classes}
      multiple
      disableClearable
      disableCloseOnSelect
      autoHighlight
      // A value in the address filters even if nothing has it any more, so it must show.
      options={[...new Set([...choices, ...chosen])]}
      getOptionLabel={labelOf}
      value={chosen}
      onChange={(_, values) => change({ [name]: values })}
      open={open}
      onOpen={() => setOpen(true)}
      onClose={() => {
        setOpen(false);
        setSearch('');
      }}
      inputValue={search}
      // A reset without an event comes from a render, as after each live update.
      onInputChange={(event, text) => event && setSearch(text)}
      // Screen readers expect these on the input, which has the focus and the name.
      role={undefined}
      aria-expanded={undefined}
      aria-owns={undefined}
      ListboxProps={{ 'aria-multiselectable': true }}
      renderInput={field => (
        <FilterField
          {...field}
          label={label}
          placeholder={chosen.length ? undefined : 'All'}
          inputProps={{
            ...field.inputProps,
            role: 'combobox',
            'aria-expanded': open,
            'aria-describedby':
              chosen.map((_, index) => chipId(index)).join(' ') || undefined,
          }}
        />
      )}
      renderTags={(values, propsOf) =>
        values.map((value, index) => (
          <Chip
            {...propsOf({ index })}
            key={value}
            id={chipId(index)}
            size="small"
            // What an address holds may have no short form.
            label={labelOf(value) || value}
          />
        ))
      }
      renderOption={value => (
        <>
          <CheckIcon fontSize="small" />
          {labelOf(value)}
        </>
      )}
    />
  );
}
