import { makeStyles } from '@material-ui/core/styles';
import type { HealthWording } from '../../health/healthWordingOf';
import { useLook } from '../common/useLook';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  header: { display: 'flex', alignItems: 'center', gap: theme.spacing(2) },
  badge: {
    flex: 'none',
    display: 'grid',
    placeItems: 'center',
    width: 48,
    height: 48,
    borderRadius: '50%',
    '& svg': { fontSize: 28 },
  },
  label: { margin: 0, fontSize: '1.25rem', fontWeight: 700, lineHeight: 1.3 },
}));

export function HealthHeader({ look, label, explanation }: HealthWording) {
  const classes = useStyles();
  const { Icon, color, tint } = useLook(look);
  return (
    <div className={classes.header} role="status">
      <span className={classes.badge} style={{ color, background: tint }}>
        <Icon />
      </span>
      <div>
        <p className={classes.label}>{label}</p>
        <p className={useTextStyles().body}>{explanation}</p>
      </div>
    </div>
  );
}
