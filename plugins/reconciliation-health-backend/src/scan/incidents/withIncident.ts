import type { Finding } from 'reconciliation-health-engine';
import type { FindingNotes } from '../../database/ScanResult';
import {
  isLive,
  predecessorsOf,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { veilWithin } from './explain';

/** The finding with its incident, and with the times that it had when it first explained that. */
export function withIncident<T extends Finding & FindingNotes>(
  finding: T,
  open: readonly StoredSufferer[] = [],
): T & { firstSeenAt?: string } {
  for (const sufferer of open) {
    const explanation = sufferer.explanations.find(
      one => one.id === finding.id && isLive(one),
    );
    if (!explanation) continue;
    const follows = predecessorsOf(sufferer, explanation);
    return {
      ...finding,
      since: explanation.since,
      firstSeenAt: new Date(explanation.firstSeenAt).toISOString(),
      incident: {
        id: sufferer.incidentId,
        since: new Date(sufferer.since).toISOString(),
      },
      follows: follows.length > 0 ? follows : undefined,
      veil: veilWithin(sufferer.incidentId, finding),
    };
  }
  return finding;
}
