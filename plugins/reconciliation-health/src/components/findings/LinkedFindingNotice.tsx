import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import { useSearchParams } from 'react-router-dom';
import { leadOf } from '../../health/leadOf';
import { useFindingHistory } from '../../health/useFindingHistory';
import { Ago } from '../common/Ago';
import { LinkToIncident } from '../common/LinkToIncident';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { useLinkedFinding } from './useLinkedFinding';

/** A link outlives its finding, so this says what became of it. */
export function LinkedFindingNotice({
  findings,
  findingsOmitted,
  selection,
}: EntityHealth) {
  const isLinked = useLinkedFinding();
  const [query] = useSearchParams();
  const { answer, failure } = useFindingHistory();
  const isLoading = selection.state === 'pending' || !(answer || failure);
  if (!isLinked || isLoading || findings.some(isLinked)) return null;

  const last = answer?.items.find(isLinked);
  const incidentId = query.get('incident') ?? last?.incidentId;
  const incident = incidentId && (
    <div>
      <LinkToIncident id={incidentId}>See its incident</LinkToIncident>
    </div>
  );
  if (findingsOmitted && !last?.resolvedAt) {
    return (
      <Notice look="search" title="The finding that you followed is not shown">
        There are too many findings to list, and it may be among those left out.
        {incident}
      </Notice>
    );
  }
  if (!last) {
    return (
      <Notice look="search" title="The finding that you followed is not open">
        {incident
          ? 'Another finding may have taken its place.'
          : 'It is not among this entity’s latest findings either.'}
        {incident}
      </Notice>
    );
  }
  const resolvedAt = last.untracked ? undefined : last.resolvedAt;
  return (
    <Notice
      look={resolvedAt ? 'resolved' : 'unknown'}
      title={
        resolvedAt ? (
          <>
            The finding that you followed was resolved <Ago time={resolvedAt} />
          </>
        ) : (
          <>
            The finding that you followed was last seen{' '}
            <Ago time={last.lastSeenAt} />, but is not known to be resolved
          </>
        )
      }
    >
      <Sentence text={leadOf(last.summary)} />
      {incident}
    </Notice>
  );
}
