import { makeStyles } from '@material-ui/core/styles';
import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import { useLook } from '../common/useLook';
import { useTextStyles } from '../common/useTextStyles';
import { phases } from '../plan/phases';
import { type PhaseStatus, statusOfPhase } from './statusOfPhase';

const BADGE = 32;

const useStyles = makeStyles(theme => ({
  stepper: {
    display: 'flex',
    margin: 0,
    padding: theme.spacing(0.5, 0),
    listStyle: 'none',
  },
  phase: {
    position: 'relative',
    display: 'grid',
    flex: 1,
    minWidth: 0,
    justifyItems: 'center',
    alignContent: 'start',
    textAlign: 'center',
    '& + &::before': {
      content: '""',
      position: 'absolute',
      top: BADGE / 2 - 1,
      right: `calc(50% + ${BADGE / 2 + 6}px)`,
      width: `calc(100% - ${BADGE + 12}px)`,
      borderTop: `2px solid ${theme.palette.divider}`,
    },
    '&[aria-current]': { fontWeight: 700 },
  },
  badge: {
    display: 'grid',
    placeItems: 'center',
    width: BADGE,
    height: BADGE,
    marginBottom: theme.spacing(0.5),
    borderRadius: '50%',
    '[aria-current] > &': { boxShadow: '0 0 0 2px currentColor' },
  },
}));

export function PhaseStepper({ operation }: { operation: Operation }) {
  return (
    <ol aria-label="Phases" className={useStyles().stepper}>
      {phases
        .filter(
          ({ phase }) =>
            phase !== 'trial' ||
            operation.steps.some(step => step.phase === phase),
        )
        .map(({ phase, label }) => (
          <Phase
            key={phase}
            name={label}
            {...statusOfPhase(operation, phase)}
          />
        ))}
    </ol>
  );
}

function Phase({
  name,
  look,
  label,
  isCurrent,
}: PhaseStatus & { name: string }) {
  const classes = useStyles();
  const text = useTextStyles();
  const { Icon, color, tint } = useLook(look);
  return (
    <li className={classes.phase} aria-current={isCurrent ? 'step' : undefined}>
      <span className={classes.badge} style={{ color, background: tint }}>
        <Icon fontSize="small" />
      </span>
      <span className={text.body}>{name}</span>{' '}
      <span className={text.muted}>{label}</span>
    </li>
  );
}
