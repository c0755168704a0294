import { makeStyles } from '@material-ui/core/styles';
import {
  clustersOf,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { ReactNode } from 'react';
import { nameClusters } from '../common/nameClusters';
import { useTextStyles } from '../common/useTextStyles';

const useStyles = makeStyles(theme => ({
  section: {
    paddingTop: theme.spacing(2),
    borderTop: `1px solid ${theme.palette.divider}`,
  },
  heading: { margin: 0, fontSize: '1rem', fontWeight: 700 },
}));

/** One cluster's share of a job. Where there is only one, the dialog's heading names it. */
export function ClusterSection(props: {
  of: Pick<OperationSummary, 'cluster' | 'otherClusters'>;
  isOnly: boolean;
  children: ReactNode;
}) {
  const classes = useStyles();
  const text = useTextStyles();
  if (props.isOnly) return <>{props.children}</>;
  const title = `In ${nameClusters(clustersOf(props.of))}`;
  return (
    <div
      role="group"
      aria-label={title}
      className={`${text.stack} ${classes.section}`}
    >
      <h4 className={classes.heading}>{title}</h4>
      {props.children}
    </div>
  );
}
