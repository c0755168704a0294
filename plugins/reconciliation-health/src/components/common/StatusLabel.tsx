import { makeStyles } from '@material-ui/core/styles';
import type { Status } from './Status';
import { useLook } from './useLook';

const useStyles = makeStyles({
  label: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: 4,
    padding: '2px 8px 2px 5px',
    borderRadius: 12,
    fontSize: '0.75rem',
    fontWeight: 700,
    lineHeight: '18px',
    whiteSpace: 'nowrap',
    '& svg': { fontSize: 16 },
  },
});

export function StatusLabel({ look, label }: Status) {
  const { Icon, color, tint } = useLook(look);
  return (
    <span className={useStyles().label} style={{ color, background: tint }}>
      <Icon />
      {label}
    </span>
  );
}
