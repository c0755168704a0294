import type { Finding } from 'reconciliation-health-engine';
import type { FindingNotes, ScanResult } from '../../database/ScanResult';
import {
  isExplained,
  isLive,
  NO_ENTITY,
  predecessorsOf,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { veilWithin } from './explain';

/** The finding with its incident, and with the times that it had when it first explained that. */
function placed<T extends Finding & FindingNotes>(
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

/** A scan's findings, each tied to the incident that it explains. */
export function withIncidents(
  { findings, reports }: Pick<ScanResult, 'findings' | 'reports'>,
  sufferers: ScanResult['sufferers'],
): Pick<ScanResult, 'findings' | 'reports' | 'sufferers'> {
  const byEntity = Map.groupBy(
    [...sufferers.values()]
      .filter(({ end }) => !end)
      .sort((a, b) => a.since - b.since),
    ({ entityRef }) => entityRef,
  );
  const nextReports = new Map(reports);
  for (const [entityRef, open] of byEntity) {
    const stored = reports.get(entityRef);
    if (!stored?.report.findings.length) continue;
    const own = stored.report.findings.map(one => placed(one, open));
    nextReports.set(entityRef, {
      ...stored,
      report: { ...stored.report, findings: own },
    });
  }
  const nextFindings = new Map(findings);
  for (const sufferer of (byEntity.get(NO_ENTITY) ?? []).reverse()) {
    for (const { id } of sufferer.explanations) {
      const one = findings.get(id);
      if (one && isExplained(sufferer))
        nextFindings.set(id, {
          ...one,
          finding: placed(one.finding, [sufferer]),
        });
    }
  }
  return { findings: nextFindings, reports: nextReports, sufferers };
}
