import DialogContent from '@material-ui/core/DialogContent';
import { makeStyles } from '@material-ui/core/styles';
import {
  clustersOf,
  OperationSummary,
  titleOf,
} from 'backstage-plugin-reconciliation-health-common';
import { type ReactNode, useEffect, useRef } from 'react';
import type { ActionRequest } from '../../actions/ActionRequest';
import { Facts } from '../common/Facts';
import { nameClusters } from '../common/nameClusters';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';

export const DIALOG_TITLE_ID = 'reconciliation-health-action-title';

const useStyles = makeStyles(theme => ({
  header: { padding: theme.spacing(2, 3) },
  title: {
    margin: 0,
    fontSize: '1.25rem',
    lineHeight: 1.5,
    overflowWrap: 'anywhere',
    outline: 'none',
  },
  content: {
    padding: theme.spacing(2, 3, 2.5),
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: -2,
    },
  },
  footer: { padding: theme.spacing(2, 3) },
}));

export interface DialogHeading {
  subject?: ActionRequest &
    Pick<OperationSummary, 'otherClusters' | 'origin' | 'part'>;
  /** For a dialog without a subject. */
  title?: string;
  facts?: ReactNode[];
}

export function DialogFrame(
  props: DialogHeading & {
    /** When this changes, the controls have too, so reading starts again from the title. */
    stage: string;
    footer: ReactNode;
    children: ReactNode;
  },
) {
  const { subject, stage, facts = [] } = props;
  const listed = subject?.data?.origin;
  const origin =
    subject?.origin ?? (listed && `${listed.namespace}/${listed.name}`);
  const classes = useStyles();
  const text = useTextStyles();
  const title = useRef<HTMLHeadingElement>(null);
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => {
    title.current?.focus();
    if (content.current) content.current.scrollTop = 0;
  }, [stage]);

  return (
    <>
      <div className={classes.header}>
        <h3
          id={DIALOG_TITLE_ID}
          ref={title}
          tabIndex={-1}
          className={classes.title}
        >
          <Sentence
            text={
              subject
                ? titleOf({ ...subject, origin })
                : props.title ?? 'Operation'
            }
          />
        </h3>
        <Facts>
          {subject && nameClusters(clustersOf(subject))}
          {subject?.target?.namespace &&
            `namespace ${subject.target.namespace}`}
          {origin &&
            subject?.target &&
            `${subject.target.kind} ${subject.target.name}`}
          {facts}
        </Facts>
      </div>
      {/* A tab stop, so that the arrow keys can scroll it. */}
      <DialogContent
        ref={content}
        dividers
        tabIndex={0}
        role="group"
        aria-label="Details"
        className={classes.content}
      >
        <div className={text.stack}>{props.children}</div>
      </DialogContent>
      <div className={classes.footer}>{props.footer}</div>
    </>
  );
}
