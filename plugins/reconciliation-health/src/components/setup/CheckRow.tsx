import { makeStyles } from '@material-ui/core/styles';
import type {
  SetupCheck,
  SetupStatus,
} from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { DividedList } from '../common/DividedList';
import { Sentence } from '../common/Sentence';
import type { Status } from '../common/Status';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { GapItem } from './GapItem';

const statuses: Record<SetupStatus, Status> = {
  ok: { look: 'ok', label: 'OK' },
  fault: { look: 'error', label: 'Needs a fix' },
  unchecked: { look: 'unknown', label: 'Not known' },
  off: { look: 'skipped', label: 'Off' },
};

const useStyles = makeStyles(theme => ({
  row: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    alignItems: 'start',
    gap: theme.spacing(1, 2),
    [theme.breakpoints.up('md')]: {
      gridTemplateColumns: '210px minmax(0, 960px)',
    },
  },
  title: { width: 88, margin: 0, fontSize: '0.875rem', fontWeight: 700 },
}));

export function CheckList({ children }: { children: ReactNode }) {
  return <DividedList limit={Infinity}>{children}</DividedList>;
}

export function CheckRow(props: {
  title: string;
  check: SetupCheck;
  children?: ReactNode;
}) {
  const { title, check } = props;
  const classes = useStyles();
  const text = useTextStyles();
  return (
    <li aria-label={title} className={classes.row}>
      <div className={text.row}>
        <h4 className={classes.title}>{title}</h4>
        <StatusLabel {...statuses[check.status]} />
      </div>
      <div className={text.tightStack}>
        <p className={text.body}>
          <Sentence text={check.summary} />
        </p>
        {props.children}
        {check.gaps.map(gap => (
          <GapItem key={gap.code} gap={gap} />
        ))}
      </div>
    </li>
  );
}
