import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import ExpandLess from '@material-ui/icons/ExpandLess';
import ExpandMore from '@material-ui/icons/ExpandMore';
import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { useState } from 'react';
import { FindingActions } from '../actions/FindingActions';
import { useTextStyles } from '../common/useTextStyles';
import { FindingDetails } from './FindingDetails';
import { FindingHeadline } from './FindingHeadline';

const useStyles = makeStyles(theme => ({
  header: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr) auto',
    alignItems: 'start',
    gap: theme.spacing(1),
  },
  toggle: {
    color: theme.palette.textSubtle,
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: -2,
    },
  },
}));

export function FindingItem(props: {
  finding: EntityFinding;
  showCluster: boolean;
  initiallyOpen: boolean;
}) {
  const { finding, showCluster } = props;
  const classes = useStyles();
  const [open, setOpen] = useState(props.initiallyOpen);
  return (
    <article aria-label={finding.code} className={useTextStyles().stack}>
      <div className={classes.header}>
        <FindingHeadline finding={finding} showCluster={showCluster} large />
        <IconButton
          size="small"
          className={classes.toggle}
          aria-label={`Details of ${finding.code}`}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? <ExpandLess /> : <ExpandMore />}
        </IconButton>
      </div>
      {open && <FindingDetails finding={finding} />}
      <FindingActions finding={finding} />
    </article>
  );
}
