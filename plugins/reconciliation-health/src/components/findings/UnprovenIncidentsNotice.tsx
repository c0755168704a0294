import { leadOf } from '../../health/leadOf';
import { useFindingHistory } from '../../health/useFindingHistory';
import { LinkToIncident } from '../common/LinkToIncident';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';
import { useLinkedFinding } from './useLinkedFinding';

/** A page without findings must not pass for the end of an incident. */
export function UnprovenIncidentsNotice() {
  const isLinked = useLinkedFinding();
  const waiting = new Map(
    (useFindingHistory().answer?.items ?? [])
      .filter(one => one.unseen && !isLinked?.(one))
      .flatMap(one => (one.incidentId ? [[one.incidentId, one] as const] : [])),
  );
  if (waiting.size === 0) return null;
  return (
    <Notice
      look="waiting"
      title={`${
        waiting.size === 1 ? 'An incident is' : `${waiting.size} incidents are`
      } still open, until there is proof of a fix`}
    >
      {[...waiting].map(([id, { summary }]) => (
        <div key={id}>
          <LinkToIncident id={id}>
            <Sentence text={leadOf(summary)} />
          </LinkToIncident>
        </div>
      ))}
    </Notice>
  );
}
