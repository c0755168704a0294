import { Link } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import {
  type Cause,
  shortRef,
} from 'backstage-plugin-reconciliation-health-common';
import { leadOf } from '../../health/leadOf';
import { plural } from '../../health/plural';
import { useAddress } from '../../overview/useAddress';
import { Ago } from '../common/Ago';
import { Disclosure } from '../common/Disclosure';
import { Facts } from '../common/Facts';
import { LinkToIncident } from '../common/LinkToIncident';
import { Sentence } from '../common/Sentence';
import { StatusLabel } from '../common/StatusLabel';
import { useTextStyles } from '../common/useTextStyles';
import { severities } from '../findings/severities';
import { FindingCode } from '../reference/FindingCode';
import { ComponentLink } from './ComponentLink';

const ENTITIES_SHOWN = 3;

const useStyles = makeStyles(theme => ({
  cause: {
    display: 'grid',
    gridTemplateColumns: 'minmax(0, 1fr)',
    alignItems: 'start',
    gap: theme.spacing(1, 4),
    [theme.breakpoints.up('lg')]: {
      gridTemplateColumns: 'minmax(0, 1fr) 240px',
    },
  },
}));

export function CauseItem({ cause }: { cause: Cause }) {
  const { summary, severity, code, since, cluster, ref, advice } = cause;
  const text = useTextStyles();
  const lead = leadOf(summary);
  return (
    <article aria-label={code} className={useStyles().cause}>
      <div className={text.tightStack}>
        <div className={text.row}>
          <StatusLabel {...severities[severity]} />
          {cause.silenced && <StatusLabel look="silenced" label="Silenced" />}
          {cause.stale && (
            <StatusLabel look="offline" label="May be out of date" />
          )}
          <Facts>
            <FindingCode code={code} />
            <span>
              began <Ago time={since} />
            </span>
            {`cluster ${cluster}`}
            {cause.incidentId && (
              <LinkToIncident id={cause.incidentId}>incident</LinkToIncident>
            )}
            {ref &&
              `${ref.kind} ${[ref.namespace, ref.name]
                .filter(Boolean)
                .join('/')}${ref.cluster ? ` in cluster ${ref.cluster}` : ''}`}
          </Facts>
        </div>
        <p className={text.body}>
          <strong>
            <Sentence text={lead} />
          </strong>
          <Sentence text={summary.slice(lead.length)} />
        </p>
        {advice && (
          <Disclosure title="What to do">
            <p className={text.body}>
              <Sentence text={advice} />
            </p>
          </Disclosure>
        )}
      </div>
      {cause.entityCount > 0 && <Affected cause={cause} />}
    </article>
  );
}

function Affected({ cause }: { cause: Cause }) {
  const text = useTextStyles();
  const { linkTo } = useAddress();
  const shown = cause.entities.slice(0, ENTITIES_SHOWN);
  return (
    <div className={text.body}>
      <Link
        to={linkTo({ view: undefined, cause: cause.key })}
        className={text.muted}
        underline="always"
      >
        Affects {plural(cause.entityCount, 'component')}
      </Link>
      {shown.map(({ entityRef, owner }) => (
        <div key={entityRef} className={text.row} style={{ gap: '0 8px' }}>
          <ComponentLink entityRef={entityRef} finding={cause} />
          {owner && <span className={text.muted}>{shortRef(owner)}</span>}
        </div>
      ))}
      {cause.entityCount > shown.length && (
        <p className={text.muted}>
          and {cause.entityCount - shown.length} more
        </p>
      )}
    </div>
  );
}
