import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import { useFindingHistory } from '../../health/useFindingHistory';
import { Ago } from '../common/Ago';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { leadOf } from '../../health/leadOf';
import { useLinkedFinding } from './useLinkedFinding';

/** A link outlives its finding, so this says what became of it. */
export function LinkedFindingNotice({ findings, selection }: EntityHealth) {
  const isLinked = useLinkedFinding();
  const { answer, failure } = useFindingHistory();
  const isLoading = selection.state === 'pending' || !(answer || failure);
  if (!isLinked || isLoading || findings.some(isLinked)) return null;

  const last = answer?.items.find(isLinked);
  if (!last) {
    return (
      <Notice look="search" title="The finding that you followed is not open">
        It is not among this entity’s latest findings either.
      </Notice>
    );
  }
  return last.resolvedAt ? (
    <Notice
      look="resolved"
      title={
        <>
          The finding that you followed was resolved{' '}
          <Ago time={last.resolvedAt} />
        </>
      }
    >
      <Sentence text={leadOf(last.summary)} />
    </Notice>
  ) : (
    <Notice
      look="unknown"
      title={
        <>
          The finding that you followed was last seen{' '}
          <Ago time={last.lastSeenAt} />, but is not known to be resolved
        </>
      }
    >
      <Sentence text={leadOf(last.summary)} />
    </Notice>
  );
}
