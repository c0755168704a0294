import { type ClusterObject, isGitOpsRoot } from 'reconciliation-health-engine';
import type { StoredReport } from '../database/ScanResult';

/** What a report was made from. Any change to an object makes a new one, so members are compared by identity. */
export interface ReportBasis {
  members: ReadonlySet<ClusterObject>;
  /** What was and was not read, who owns what, and what it rests on in other clusters, as text. */
  coverage: string;
}

/** A hub's objects are copied for each scan, so `links` stands for them. It changes whenever they do. */
export function basisOf(
  all: readonly ClusterObject[],
  { coverage, links }: { coverage: string; links: string },
): ReportBasis {
  const members = new Set(all.filter(({ cluster }) => !cluster));
  const isLinked = all.some(one => one.cluster || isGitOpsRoot(one));
  return { members, coverage: isLinked ? coverage + links : coverage };
}

const bases = new WeakMap<StoredReport, ReportBasis>();

export function noteBasis(report: StoredReport, basis: ReportBasis): void {
  bases.set(report, basis);
}

/** True only for a report with nothing to say, made in this process from the very same objects. */
export function isQuietAndCurrent(
  stored: StoredReport,
  { members, coverage }: ReportBasis,
): boolean {
  const { health, findings, deletion } = stored.report;
  const basis = bases.get(stored);
  return (
    health === 'healthy' &&
    findings.length === 0 &&
    deletion.phase === 'active' &&
    basis?.coverage === coverage &&
    basis.members.size === members.size &&
    [...members].every(member => basis.members.has(member))
  );
}
