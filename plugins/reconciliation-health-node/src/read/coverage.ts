import type { GroupKind, KindCoverage } from 'reconciliation-health-engine';
import type { KindLocation } from './ApiDiscovery';

const maxReasons = 3;

/** How the read of one collection went. No namespace means the whole cluster, and no reason means success. */
export interface ReadOutcome {
  namespace?: string;
  reason?: string;
}

export function coverageOfReads(
  { group, kind }: GroupKind,
  outcomes: ReadOutcome[],
): KindCoverage {
  const read = outcomes.filter(({ reason }) => !reason);
  if (read.some(({ namespace }) => !namespace)) {
    return { group, kind, namespaces: 'all' };
  }
  const namespaces = read.flatMap(({ namespace }) => namespace ?? []).sort();
  const reasons = [...new Set(outcomes.flatMap(({ reason }) => reason ?? []))];
  if (reasons.length === 0) return { group, kind, namespaces };
  const untold = reasons.splice(maxReasons).length;
  if (untold > 0) reasons.push(`${untold} more namespaces were not read.`);
  return { group, kind, namespaces, reason: reasons.join(' ') };
}

export function coverageOfUnlisted(
  { group, kind }: GroupKind,
  location: Exclude<KindLocation, { state: 'served' }>,
): KindCoverage {
  return location.state === 'not-served'
    ? { group, kind, namespaces: 'all', notServed: true }
    : { group, kind, namespaces: [], reason: location.reason };
}
