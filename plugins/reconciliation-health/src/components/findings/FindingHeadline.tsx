import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import { leadOf } from '../../health/leadOf';
import { Actor } from '../common/Actor';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import { LinkToIncident } from '../common/LinkToIncident';
import { Sentence } from '../common/Sentence';
import { StatusLabel } from '../common/StatusLabel';
import { nameEnvironments } from '../common/nameEnvironments';
import { useTextStyles } from '../common/useTextStyles';
import { FindingCode } from '../reference/FindingCode';
import { severities } from './severities';

export function FindingHeadline(props: {
  finding: EntityFinding;
  showCluster: boolean;
  large?: boolean;
}) {
  const { summary, severity, code, since, firstSeenAt, cluster, silence } =
    props.finding;
  const { incident, environments } = props.finding;
  const text = useTextStyles();
  const lead = leadOf(summary);
  return (
    <div className={text.tightStack}>
      <div className={text.row}>
        {props.finding.recovering ? (
          <StatusLabel look="working" label="Recovering" />
        ) : (
          <StatusLabel {...severities[severity]} />
        )}
        {silence && <StatusLabel look="silenced" label="Silenced" />}
        <Facts>
          <FindingCode code={code} />
          <span>
            {since ? 'began' : 'first seen'} <Ago time={since ?? firstSeenAt} />
          </span>
          {environments && nameEnvironments(environments)}
          {props.showCluster && `cluster ${cluster}`}
          {incident && (
            <LinkToIncident id={incident.id}>
              {Date.parse(incident.since) < Date.parse(since ?? firstSeenAt) ? (
                <>
                  incident began <Ago time={incident.since} />
                </>
              ) : (
                'incident'
              )}
            </LinkToIncident>
          )}
          {incident?.acknowledgedBy && (
            <span>
              acknowledged by <Actor name={incident.acknowledgedBy} />
            </span>
          )}
        </Facts>
      </div>
      <p
        className={text.body}
        style={props.large ? { fontSize: '1rem' } : undefined}
      >
        <strong>
          <Sentence text={lead} />
        </strong>
        <Sentence text={summary.slice(lead.length)} />
      </p>
    </div>
  );
}
