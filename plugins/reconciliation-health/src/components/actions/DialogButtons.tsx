import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';
import { useActions } from '../../actions/ActionsContext';
import { SmallButton } from '../common/SmallButton';

const useStyles = makeStyles(theme => ({
  buttons: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'flex-end',
    gap: theme.spacing(1),
  },
  aside: { flex: 1, minWidth: 0 },
}));

/** Close, with the main button, if there is one, after it. */
export function DialogButtons(props: {
  aside?: ReactNode;
  children?: ReactNode;
}) {
  const classes = useStyles();
  const { close } = useActions();
  return (
    <div className={classes.buttons}>
      <div className={classes.aside}>{props.aside}</div>
      <SmallButton
        size="medium"
        // A double click on another button can end here, once the view has changed under it.
        onClick={({ detail }) => detail < 2 && close()}
      >
        Close
      </SmallButton>
      {props.children}
    </div>
  );
}
