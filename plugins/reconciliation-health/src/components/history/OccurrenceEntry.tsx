import type { FindingOccurrence } from 'backstage-plugin-reconciliation-health-common';
import { leadOf } from '../../health/leadOf';
import { plural } from '../../health/plural';
import { Ago } from '../common/Ago';
import { Facts } from '../common/Facts';
import { LinkToIncident } from '../common/LinkToIncident';
import { Sentence } from '../common/Sentence';
import type { Status } from '../common/Status';
import { endingOf } from '../findings/endings';
import { severities } from '../findings/severities';
import { FindingCode } from '../reference/FindingCode';
import { TimelineRow } from './TimelineRow';

/** The moment at which a finding opened, or ended. */
export function OccurrenceEntry(props: {
  at: string;
  event: 'opened' | 'resolved';
  occurrence: FindingOccurrence;
  showCluster: boolean;
}) {
  const { at, event, occurrence, showCluster } = props;
  const { firstSeenAt, lastSeenAt, resolvedAt, recurrences } = occurrence;
  const severity = severities[occurrence.severity];
  const isResolution = event === 'resolved';
  const status: Status = isResolution
    ? endingOf(occurrence)
    : { look: severity.look, label: recurrences ? 'Came back' : 'First seen' };
  return (
    <TimelineRow
      at={at}
      status={status}
      title={<Sentence text={leadOf(occurrence.summary)} />}
    >
      <Facts>
        {severity.label}
        <FindingCode code={occurrence.code} />
        {!resolvedAt && (
          <strong>
            {occurrence.unseen ? 'waits for proof' : 'still open'}
          </strong>
        )}
        {isResolution && (
          <span>
            opened <Ago time={firstSeenAt} />
          </span>
        )}
        {(isResolution || !resolvedAt) && (
          <span>
            last seen <Ago time={lastSeenAt} />
          </span>
        )}
        {!isResolution &&
          recurrences > 0 &&
          `open ${plural(recurrences, 'time')} before`}
        {showCluster && `cluster ${occurrence.cluster}`}
        {occurrence.incidentId && (
          <LinkToIncident id={occurrence.incidentId}>incident</LinkToIncident>
        )}
      </Facts>
    </TimelineRow>
  );
}
