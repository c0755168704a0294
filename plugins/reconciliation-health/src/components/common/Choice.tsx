import Checkbox from '@material-ui/core/Checkbox';
import { makeStyles } from '@material-ui/core/styles';
import { useId } from 'react';
import { Sentence } from './Sentence';
import { useTextStyles } from './useTextStyles';

const useStyles = makeStyles(theme => ({
  choice: { display: 'flex', alignItems: 'flex-start', gap: theme.spacing(1) },
  checkbox: {
    padding: 2,
    borderRadius: 4,
    '&:focus-within': {
      outline: `2px solid ${theme.palette.primary.main}`,
    },
  },
}));

/** A checkbox, with what ticking it means. */
export function Choice(props: {
  label: string;
  meaning?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}) {
  const classes = useStyles();
  const text = useTextStyles();
  const id = useId();
  return (
    <div className={classes.choice}>
      <Checkbox
        id={id}
        size="small"
        color="primary"
        className={classes.checkbox}
        inputProps={{ 'aria-describedby': props.meaning && `${id}-meaning` }}
        checked={props.checked}
        disabled={props.disabled}
        onChange={(_, checked) => props.onChange(checked)}
      />
      <div>
        <label htmlFor={id} className={text.body}>
          <Sentence text={props.label} />
        </label>
        {props.meaning && (
          <p id={`${id}-meaning`} className={text.muted}>
            <Sentence text={props.meaning} />
          </p>
        )}
      </div>
    </div>
  );
}
