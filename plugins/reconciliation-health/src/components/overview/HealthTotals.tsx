import { Link } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import type {
  Health,
  OverviewTotals,
} from 'backstage-plugin-reconciliation-health-common';
import { healthWordingOf } from '../../health/healthWordingOf';
import { HEALTH_STATES } from '../../overview/parseAddress';
import { useLook } from '../common/useLook';

const useStyles = makeStyles(({ palette, spacing }) => ({
  totals: {
    display: 'grid',
    gridTemplateColumns: 'repeat(3, minmax(0, 1fr))',
    gap: spacing(1),
    listStyle: 'none',
    margin: 0,
    padding: 0,
  },
  tile: {
    display: 'block',
    padding: spacing(1, 1.5),
    borderRadius: 6,
    boxShadow: `inset 0 0 0 1px ${palette.divider}`,
    fontSize: '0.8125rem',
    'a&:hover': { boxShadow: 'inset 0 0 0 1px', textDecoration: 'none' },
    'a&[aria-current]': { boxShadow: 'inset 0 0 0 2px', fontWeight: 700 },
    '&:focus-visible': {
      outline: `2px solid ${palette.primary.main}`,
      outlineOffset: 2,
    },
  },
  count: {
    display: 'flex',
    alignItems: 'center',
    justifyContent: 'space-between',
    fontSize: '1.75rem',
    fontWeight: 700,
    lineHeight: 1.25,
  },
}));

interface Props {
  totals: OverviewTotals;
  /** Past totals have no colour, so that they do not pass for the present. */
  outdated: boolean;
  chosen?: Health[];
  linkTo?(health: Health): string;
}

export function HealthTotals(props: Props) {
  return (
    <ul aria-label="Components by health" className={useStyles().totals}>
      {HEALTH_STATES.map(health => (
        <li key={health}>
          <Tile {...props} health={health} />
        </li>
      ))}
    </ul>
  );
}

function Tile(props: Props & { health: Health }) {
  const { totals, outdated, chosen, linkTo, health } = props;
  const classes = useStyles();
  const count = totals.byHealth[health];
  const { look, label } = healthWordingOf(health);
  const { Icon } = useLook(look);
  const isLit = count > 0 && !outdated;
  const { color, tint } = useLook(isLit ? look : 'unknown');
  const tile = {
    className: classes.tile,
    style: { color, background: isLit ? tint : undefined },
    children: (
      <>
        <span className={classes.count}>
          {count.toLocaleString('en-US')} <Icon fontSize="small" />
        </span>
        {label}
      </>
    ),
  };
  return linkTo ? (
    <Link
      {...tile}
      to={linkTo(health)}
      aria-current={chosen?.includes(health) || undefined}
    />
  ) : (
    <div {...tile} />
  );
}
