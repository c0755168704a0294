import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import { Children, type ReactNode, useState } from 'react';

const useStyles = makeStyles(theme => ({
  list: {
    listStyle: 'none',
    margin: 0,
    padding: 0,
    '& > li + li': {
      marginTop: theme.spacing(1.5),
      paddingTop: theme.spacing(1.5),
      borderTop: `1px solid ${theme.palette.divider}`,
    },
  },
  dense: {
    '&& > li + li': {
      marginTop: theme.spacing(0.75),
      paddingTop: theme.spacing(0.75),
    },
  },
  toggle: { marginTop: theme.spacing(1), textTransform: 'none' },
}));

/** Shows the first `limit` of its `li` children, and the rest on request. */
export function DividedList(props: {
  label?: string;
  limit?: number;
  dense?: boolean;
  children: ReactNode;
}) {
  const { limit = 5 } = props;
  const classes = useStyles();
  const [showsAll, setShowsAll] = useState(false);
  const items = Children.toArray(props.children);
  return (
    <div>
      <ul
        aria-label={props.label}
        className={`${classes.list} ${props.dense ? classes.dense : ''}`}
      >
        {showsAll ? items : items.slice(0, limit)}
      </ul>
      {items.length > limit && (
        <Button
          size="small"
          color="primary"
          className={classes.toggle}
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? 'Show fewer' : `Show ${items.length - limit} more`}
        </Button>
      )}
    </div>
  );
}
