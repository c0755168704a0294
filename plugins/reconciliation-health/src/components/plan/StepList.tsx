import { makeStyles } from '@material-ui/core/styles';
import type { OperationStep } from 'backstage-plugin-reconciliation-health-common';
import { nameClusters } from '../common/nameClusters';
import { Sentence } from '../common/Sentence';
import type { Status } from '../common/Status';
import { StatusLabel } from '../common/StatusLabel';
import { insetColor, useTextStyles } from '../common/useTextStyles';

const states: Record<OperationStep['state'], Status> = {
  pending: { look: 'waiting', label: 'Not started' },
  running: { look: 'working', label: 'Running' },
  done: { look: 'ok', label: 'Done' },
  failed: { look: 'error', label: 'Failed' },
  unknown: { look: 'unknown', label: 'Unknown' },
  skipped: { look: 'skipped', label: 'Skipped' },
};

const useStyles = makeStyles(theme => ({
  steps: {
    display: 'grid',
    gap: theme.spacing(1),
    margin: 0,
    padding: 0,
    listStyle: 'none',
  },
  step: { display: 'flex', alignItems: 'flex-start', gap: theme.spacing(1.25) },
  number: {
    flex: 'none',
    minWidth: 22,
    borderRadius: 11,
    background: insetColor(theme),
    fontSize: '0.75rem',
    fontWeight: 700,
    lineHeight: '22px',
    textAlign: 'center',
    '[aria-current] > &': {
      background: theme.palette.primary.main,
      color: theme.palette.primary.contrastText,
    },
  },
  words: { flex: 1, minWidth: 0 },
}));

export type ListedStep = Pick<OperationStep, 'why'> & Partial<OperationStep>;

/** The steps of a plan, or with their states those of an operation. */
export function StepList(props: {
  steps: ListedStep[];
  label?: string;
  firstNumber?: number;
}) {
  const { label = 'Steps', firstNumber = 1 } = props;
  const classes = useStyles();
  const text = useTextStyles();
  return (
    <ol aria-label={label} start={firstNumber} className={classes.steps}>
      {props.steps.map(({ why, state, detail, clusters }, index) => (
        <li
          key={index}
          className={classes.step}
          aria-current={state === 'running' ? 'step' : undefined}
        >
          <span aria-hidden className={classes.number}>
            {firstNumber + index}
          </span>
          <div className={classes.words}>
            <p className={text.body}>
              <Sentence text={why} />
              {clusters && (
                <span className={text.muted}> · {nameClusters(clusters)}</span>
              )}
            </p>
            {detail && (
              <p className={text.muted}>
                <Sentence text={detail} />
              </p>
            )}
          </div>
          {state && <StatusLabel {...states[state]} />}
        </li>
      ))}
    </ol>
  );
}
