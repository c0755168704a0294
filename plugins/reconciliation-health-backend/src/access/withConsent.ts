import {
  type ClusterGraph,
  consentingOwners,
  type Evidence,
  type Finding,
} from 'reconciliation-health-engine';

export interface StoredEvidence extends Evidence {
  /** Beside `restrictedTo`: whom the cluster named as that object's owners when it was scanned. */
  owners?: string[];
}

/** Pages never ask a cluster, so its consent is stored with each log line. */
export function withConsent<T extends Finding>(
  finding: T,
  graph: ClusterGraph,
): T {
  if (!finding.evidence.some(entry => entry.restrictedTo)) return finding;
  const evidence = finding.evidence.map((entry): StoredEvidence => {
    if (!entry.restrictedTo) return entry;
    const object = graph.find(entry.restrictedTo);
    return { ...entry, owners: object ? consentingOwners(graph, object) : [] };
  });
  return { ...finding, evidence };
}
