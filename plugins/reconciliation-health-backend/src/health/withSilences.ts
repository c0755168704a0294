import type { EntityFinding } from 'backstage-plugin-reconciliation-health-common';
import type { StoredSilence } from '../database/SilenceStore';
import { hash } from '../util/hash';

/** Labels one entity's silenced findings, and moves them to the end. */
export function withSilences(
  findings: readonly EntityFinding[],
  silences: readonly StoredSilence[],
): EntityFinding[] {
  return findings
    .map(finding => {
      const key = hash(finding.id);
      const found = silences.find(
        one => one.cluster === finding.cluster && one.findingKey === key,
      );
      return found ? { ...finding, silence: found.silence } : finding;
    })
    .sort((a, b) => (a.silence ? 1 : 0) - (b.silence ? 1 : 0));
}
