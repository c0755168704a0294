import ArrowBack from '@material-ui/icons/ArrowBack';
import { Link } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import type { Incident } from 'backstage-plugin-reconciliation-health-common';
import { leadOf } from '../../health/leadOf';
import { useIncident } from '../../overview/queries';
import { useAddress } from '../../overview/useAddress';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { Sentence } from '../common/Sentence';
import { useTextStyles } from '../common/useTextStyles';
import { endings } from '../findings/endings';
import { LoadState } from '../overview/LoadState';
import { StaleNotice } from '../overview/StaleNotice';
import { AcknowledgementPanel } from './AcknowledgementPanel';
import { IncidentLabels } from './IncidentLabels';
import { StoryPanel } from './StoryPanel';
import { SufferersPanel } from './SufferersPanel';

const useStyles = makeStyles(theme => ({
  title: {
    margin: 0,
    fontSize: '1.25rem',
    lineHeight: 1.5,
    overflowWrap: 'anywhere',
  },
  columns: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    alignItems: 'start',
    gap: theme.spacing(2),
    [theme.breakpoints.up('lg')]: {
      gridTemplateColumns: 'minmax(0, 3fr) minmax(0, 2fr)',
    },
  },
}));

/** Who suffers, since when, how it has been explained, what was done, and how it ended. */
export function IncidentPage({ id }: { id: string }) {
  const classes = useStyles();
  const text = useTextStyles();
  const { linkTo } = useAddress();
  const result = useIncident(id);
  const { answer: incident, failure } = result;
  return (
    <div className={text.stack}>
      <div>
        <Link
          to={linkTo({ incident: undefined, view: 'incidents' })}
          className={text.row}
          style={{ display: 'inline-flex', gap: 4, fontSize: '0.875rem' }}
        >
          <ArrowBack fontSize="inherit" />
          All incidents
        </Link>
      </div>
      <Panel title="Incident" untitled>
        <div className={text.stack}>
          {failure?.notFound ? (
            <Notice look="search" title="This incident was not found">
              It is no longer in the history, or you may read none of its
              components.
            </Notice>
          ) : (
            <LoadState result={result} what="the incident" />
          )}
          {incident && <Heading incident={incident} />}
        </div>
      </Panel>
      {incident && (
        <div className={classes.columns}>
          <StoryPanel incident={incident} />
          <div className={text.stack}>
            <AcknowledgementPanel
              incident={incident}
              onChange={result.refresh}
            />
            <SufferersPanel incident={incident} />
          </div>
        </div>
      )}
    </div>
  );
}

function Heading({ incident }: { incident: Incident }) {
  const { title, ending, explained, state, clusters } = incident;
  const classes = useStyles();
  const text = useTextStyles();
  const lead = leadOf(title);
  return (
    <>
      <div className={text.tightStack}>
        <IncidentLabels incident={incident} />
        <h2 className={classes.title}>
          <Sentence text={lead} />
        </h2>
        {title !== lead && (
          <p className={text.body}>
            <Sentence text={title.slice(lead.length)} />
          </p>
        )}
      </div>
      {!ending && (
        <StaleNotice
          clusters={clusters
            .filter(({ stale }) => stale)
            .map(({ name }) => name)}
        />
      )}
      {ending && (
        <Notice look={endings[ending].look} title={endings[ending].label}>
          {endings[ending].meaning}
        </Notice>
      )}
      {!ending && !explained && (
        <Notice look="waiting" title="No finding explains it now">
          {state === 'recovering'
            ? 'All that suffered is well. It is resolved once that has held for the settle time.'
            : 'The words above are the last that one gave. It stays open until what suffered has been seen well.'}
        </Notice>
      )}
    </>
  );
}
