import type { IncidentEnding } from 'backstage-plugin-reconciliation-health-common';
import {
  type Account,
  type Finding,
  severitiesWorstFirst,
  type Suffering,
  type Veil,
} from 'reconciliation-health-engine';

/** The `entityRef` of objects that belong to no entity. */
export const NO_ENTITY = '';

type Wording = Pick<Finding, 'id' | 'code' | 'summary' | 'advice'> &
  Pick<Account, 'title'>;

/** A finding that has explained a sufferer's trouble. */
export interface Explanation
  extends Wording,
    Pick<Finding, 'severity' | 'since'> {
  firstSeenAt: number;
  /** Left out while scans see it. */
  lastSeenAt?: number;
  /** It came when no other was left. */
  replaces?: boolean;
  veil?: Veil<Wording>;
}

export interface StoredSuffering extends Suffering {
  /** Set while it is well and others still suffer. After the settle time it leaves them. */
  wellSince?: number;
}

/** One entity's share, in one cluster, in an incident. It is tied to the objects that suffer, and not to a finding. */
export interface StoredSufferer {
  id: string;
  incidentId: string;
  entityRef: string;
  cluster: string;
  /** Of the annotations under which it was last explained. */
  queryHash?: string;
  /** Set where it did not begin under our eyes. */
  foundBy?: 'first-scan' | 'upgrade';
  /** Only an earlier version has seen it suffer. */
  isPresumed?: boolean;
  since: number;
  openedAt: number;
  /** How often in a row it has come back within a day. */
  returns: number;
  suffering: StoredSuffering[];
  /** By `keyWithinCluster`, what its findings have offered to act on. */
  targets: string[];
  namespaces: string[];
  /** All that its findings have been in. Left out for none. */
  environments?: string[];
  /** Oldest first, and never empty. */
  explanations: Explanation[];
  /** The kinds that could not be read while it was explained, so its proof does not need them. */
  seenWithout: string[];
  waitsFor?: string;
  recovery?: { since: number; resolvesAt: number };
  /** `continued`: another sufferer has taken its place. */
  end?: { at: number; how: IncidentEnding | 'continued' };
}

/** Lowest for the worst. */
export function severityRank({ severity }: Explanation): number {
  return severitiesWorstFirst.indexOf(severity);
}

export function isLive({ lastSeenAt }: Explanation): boolean {
  return lastSeenAt === undefined;
}

export function isExplained({ explanations }: StoredSufferer): boolean {
  return explanations.some(isLive);
}

/** Those that explain it now or else last did, the worst first. */
export function currentExplanationsOf({
  explanations,
}: StoredSufferer): Explanation[] {
  const seenAt = ({ lastSeenAt = Infinity }: Explanation) => lastSeenAt;
  const last = Math.max(...explanations.map(seenAt));
  return explanations
    .filter(one => seenAt(one) === last)
    .sort((a, b) => severityRank(a) - severityRank(b));
}

/** The ids of the earlier findings whose place one has taken, and that were no less severe. Their silences pass to it. */
export function predecessorsOf(
  { explanations }: StoredSufferer,
  finding: Explanation,
): string[] {
  return explanations
    .slice(
      0,
      explanations.findIndex(({ id }) => id === finding.id),
    )
    .filter(one => !isLive(one) && severityRank(one) <= severityRank(finding))
    .map(({ id }) => id);
}

export function isProof(
  how: IncidentEnding | 'continued' | undefined,
): boolean {
  return how === 'recovered' || how === 'removed';
}
