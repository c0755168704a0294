import Card from '@material-ui/core/Card';
import { makeStyles } from '@material-ui/core/styles';
import type { ReactNode } from 'react';

const useStyles = makeStyles(theme => ({
  panel: { minWidth: 0 },
  card: {
    boxSizing: 'border-box',
    height: '100%',
    overflowX: 'auto',
    padding: theme.spacing(2),
  },
  header: {
    display: 'flex',
    alignItems: 'center',
    flexWrap: 'wrap',
    justifyContent: 'space-between',
    gap: theme.spacing(1, 2),
    marginBottom: theme.spacing(1.5),
  },
  title: {
    minWidth: 0,
    margin: 0,
    overflow: 'hidden',
    fontSize: '1.25rem',
    lineHeight: 1.4,
    fontWeight: 700,
  },
  aside: { display: 'flex', alignItems: 'center', gap: theme.spacing(0.5) },
}));

/** A card, as a landmark. */
export function Panel(props: {
  title: string;
  /** Leaves the title to screen readers. */
  untitled?: boolean;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const classes = useStyles();
  return (
    <section aria-label={props.title} className={classes.panel}>
      <Card className={classes.card}>
        {!props.untitled && (
          <div className={classes.header}>
            <h3 className={classes.title}>{props.title}</h3>
            {props.aside && <div className={classes.aside}>{props.aside}</div>}
          </div>
        )}
        {props.children}
      </Card>
    </section>
  );
}
