import { Account, ClusterGraph, Finding } from 'reconciliation-health-engine';
import { withConsent } from '../../access/withConsent';
import { FindingNotes } from '../../database/ScanResult';

/** With what pages need to know and cannot ask a cluster. One without an account is a last known state, and has that. */
export function noted<T extends Finding>(
  finding: T,
  account: Account | undefined,
  graph: ClusterGraph,
): T & FindingNotes {
  if (!account) return finding;
  const { title, namespaces, veil } = account;
  return {
    ...withConsent(finding, graph),
    title,
    namespaces,
    veil: veil && { ...veil, otherwise: withConsent(veil.otherwise, graph) },
  };
}
