import Checkbox from '@material-ui/core/Checkbox';
import { makeStyles } from '@material-ui/core/styles';
import type { UnknownEffect } from 'backstage-plugin-reconciliation-health-common';
import { useId } from 'react';
import { Part } from '../common/Part';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  effect: { display: 'flex', alignItems: 'flex-start', gap: theme.spacing(1) },
  checkbox: {
    padding: 2,
    borderRadius: 4,
    '&:focus-within': {
      outline: `2px solid ${theme.palette.primary.main}`,
    },
  },
}));

export function UnknownEffects(props: {
  effects: UnknownEffect[];
  acknowledged: string[];
  onChange(acknowledged: string[]): void;
}) {
  const { acknowledged, onChange } = props;
  const classes = useStyles();
  const text = useTextStyles();
  const id = useId();
  return (
    <Part title="Unknown effects">
      {props.effects.map(({ name, message }, index) => (
        <div key={name} className={classes.effect}>
          <Checkbox
            id={`${id}-${index}`}
            size="small"
            color="primary"
            className={classes.checkbox}
            inputProps={{ 'aria-describedby': `${id}-${index}-message` }}
            checked={acknowledged.includes(name)}
            onChange={(_, checked) =>
              onChange(
                checked
                  ? [...acknowledged, name]
                  : acknowledged.filter(other => other !== name),
              )
            }
          />
          <div>
            <label htmlFor={`${id}-${index}`} className={text.body}>
              I accept the unknown effect of{' '}
              <code className={text.code}>{name}</code>
            </label>
            <p id={`${id}-${index}-message`} className={text.muted}>
              <Sentence text={message} />
            </p>
          </div>
        </div>
      ))}
    </Part>
  );
}
