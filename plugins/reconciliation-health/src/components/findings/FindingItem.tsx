import IconButton from '@material-ui/core/IconButton';
import { makeStyles } from '@material-ui/core/styles';
import ExpandLess from '@material-ui/icons/ExpandLess';
import ExpandMore from '@material-ui/icons/ExpandMore';
import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { useEffect, useRef, useState } from 'react';
import { FindingActions } from '../actions/FindingActions';
import { ExternalLinks } from '../common/ExternalLinks';
import { useTextStyles } from '../common/useTextStyles';
import { SilenceButton } from '../silences/SilenceButton';
import { SilenceNotice } from '../silences/SilenceNotice';
import { FindingDetails } from './FindingDetails';
import { FindingHeadline } from './FindingHeadline';
import { InspectButtons } from './InspectButtons';

const useStyles = makeStyles(theme => ({
  finding: {
    borderRadius: 2,
    scrollMarginTop: theme.spacing(3),
    '&:focus': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: 6,
    },
  },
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
  /** The page's address names it. */
  isLinked: boolean;
}) {
  const { finding, showCluster, isLinked } = props;
  const classes = useStyles();
  const [open, setOpen] = useState(props.initiallyOpen);
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!isLinked) return;
    setOpen(true);
    article.current?.scrollIntoView();
    // The address can name an operation too, whose dialog then keeps the focus.
    if (!document.activeElement?.closest('[role=dialog]'))
      article.current?.focus({ preventScroll: true });
  }, [isLinked]);
  return (
    <article
      ref={article}
      tabIndex={isLinked ? -1 : undefined}
      aria-label={finding.code}
      className={`${useTextStyles().stack} ${classes.finding}`}
    >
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
      {finding.silence && <SilenceNotice silence={finding.silence} />}
      {open && <FindingDetails finding={finding} />}
      <FindingActions finding={finding}>
        <InspectButtons finding={finding} />
        <SilenceButton finding={finding} />
        <ExternalLinks links={finding.links} />
      </FindingActions>
    </article>
  );
}
