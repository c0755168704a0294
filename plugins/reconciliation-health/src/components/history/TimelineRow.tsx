import { makeStyles } from '@material-ui/core/styles';
import { DateTime } from 'luxon';
import type { ReactNode } from 'react';
import type { Status } from '../common/Status';
import { useLook } from '../common/useLook';
import { useTextStyles } from '../common/useTextStyles';

const MARKER_PX = 28;

const useStyles = makeStyles(theme => ({
  row: {
    display: 'grid',
    gridTemplateColumns: `5.25rem ${MARKER_PX}px minmax(0, 1fr) auto`,
    columnGap: theme.spacing(1.5),
    borderRadius: 4,
    // On a phone, the time and the button each get a line.
    [theme.breakpoints.down('xs')]: {
      gridTemplateColumns: `${MARKER_PX}px minmax(0, 1fr)`,
      '& $rail': { gridRow: '1 / span 3' },
      '& $time': { textAlign: 'left', '& span': { display: 'inline' } },
      '& $action:not(:empty)': { paddingBottom: theme.spacing(2.5) },
    },
    '&:focus-visible': { outline: `2px solid ${theme.palette.primary.main}` },
    '&:not(:last-child) $content': { paddingBottom: theme.spacing(2.5) },
    '&:not(:last-child) $rail::after': {
      content: '""',
      width: 2,
      margin: '4px auto',
      background: theme.palette.divider,
    },
  },
  time: { paddingTop: 5, textAlign: 'right', '& span': { display: 'block' } },
  rail: { display: 'grid', gridTemplateRows: 'auto 1fr' },
  marker: {
    display: 'grid',
    placeItems: 'center',
    height: MARKER_PX,
    borderRadius: '50%',
    '& svg': { fontSize: 18 },
  },
  content: { paddingTop: 3, alignContent: 'start' },
  action: {},
}));

export function TimelineRow(props: {
  at: string;
  status: Status;
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}) {
  const classes = useStyles();
  const text = useTextStyles();
  const { Icon, color, tint } = useLook(props.status.look);
  const time = DateTime.fromISO(props.at, { locale: 'en' });
  return (
    <li tabIndex={-1} className={classes.row}>
      <time dateTime={props.at} className={`${text.muted} ${classes.time}`}>
        <span>{time.toLocaleString(DateTime.DATE_MED)}</span>{' '}
        <span>{time.toLocaleString(DateTime.TIME_SIMPLE)}</span>
      </time>
      <div className={classes.rail}>
        <span className={classes.marker} style={{ color, background: tint }}>
          <Icon />
        </span>
      </div>
      <div className={`${text.tightStack} ${classes.content}`}>
        <p className={text.body}>
          <strong style={{ color }}>{props.status.label}</strong> ·{' '}
          {props.title}
        </p>
        {props.children}
      </div>
      <div className={classes.action}>{props.action}</div>
    </li>
  );
}
