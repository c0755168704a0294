import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';
import type { Look } from './Status';
import { useLook } from './useLook';
import { useTextStyles } from './useTextStyles';

const useStyles = makeStyles(theme => ({
  notice: {
    display: 'flex',
    alignItems: 'flex-start',
    gap: theme.spacing(1.25),
    padding: theme.spacing(1.5),
    borderRadius: 6,
    // Muted text and a link's blue are too faint on a tint.
    '& p': { color: 'inherit' },
    '& a': { color: 'inherit', textDecoration: 'underline' },
  },
  content: { flex: 1, minWidth: 0 },
}));

export function Notice(props: {
  look: Look;
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}) {
  const classes = useStyles();
  const text = useTextStyles();
  const { Icon, color, tint } = useLook(props.look);
  return (
    <div className={classes.notice} style={{ background: tint }}>
      <Icon fontSize="small" style={{ color, marginTop: 1 }} />
      <div className={`${classes.content} ${text.body}`}>
        <strong>{props.title}</strong>
        <div>{props.children}</div>
      </div>
      {props.action}
    </div>
  );
}
