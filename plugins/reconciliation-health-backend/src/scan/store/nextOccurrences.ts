import type { IncidentEnding } from 'backstage-plugin-reconciliation-health-common';
import {
  type Finding,
  refKey,
  type Severity,
  type Veil,
} from 'reconciliation-health-engine';
import { EntityReport, StoredFinding } from '../../database/ScanResult';
import {
  isExplained,
  isLive,
  isProof,
  StoredSufferer,
} from '../../database/StoredSufferer';
import { environmentsAmong } from '../../database/environmentsAmong';
import { lastSeenOf } from '../../database/lastSeenOf';
import { isUnverified } from '../../database/storedReports';
import { unreadKindsOf } from '../incidents/unreadKindsOf';

/** One time that a finding was open for an entity. */
export interface Occurrence {
  findingId: string;
  code: string;
  severity: Severity;
  summary: string;
  firstSeenAt: number;
  /** Left out while every scan sees it. */
  lastSeenAt?: number;
  resolvedAt?: number;
  /** It ended without proof of a fix. */
  untracked: boolean;
  incidentId?: string;
  ending?: IncidentEnding;
  /** All that it has been seen in. */
  environments?: string[];
  veil?: Veil<Pick<Finding, 'id' | 'code' | 'summary'>>;
  /** It ended because another finding took its place. It is `untracked` too. */
  continued?: boolean;
  /** The kinds that could not be read when it was last seen, so it does not rest on them. */
  seenWithout: string[];
}

export interface EntityScan {
  /** Left out where the cluster has nothing of the entity. */
  report?: EntityReport;
  /** False if the entity is new, has other annotations than at the last scan, or has left. */
  isSameSearch: boolean;
  now: number;
  /** When the cluster was read before this scan. */
  lastObservedAt: number;
  wasOpenInCluster(findingId: string): boolean;
  isOpenInCluster(findingId: string): boolean;
  isContinued(findingId: string): boolean;
  /** The entity's open sufferers, then those that this scan ends. */
  sufferers: readonly StoredSufferer[];
}

function suffererOf(
  { sufferers }: EntityScan,
  findingId: string,
): StoredSufferer | undefined {
  return sufferers.find(({ explanations }) =>
    explanations.some(({ id }) => id === findingId),
  );
}

/** One that takes another's place takes its start too, as the other leaves the history. */
function startOf(finding: StoredFinding, scan: EntityScan): number {
  const sufferer = suffererOf(scan, finding.id);
  const explanation = sufferer?.explanations.find(
    ({ id }) => id === finding.id,
  );
  if (sufferer && explanation && isLive(explanation))
    return explanation.replaces ? sufferer.openedAt : explanation.firstSeenAt;
  return scan.wasOpenInCluster(finding.id)
    ? scan.now
    : Date.parse(finding.firstSeenAt);
}

type End = Pick<Occurrence, 'untracked' | 'continued' | 'ending'> & {
  resolvedAt: number;
};

/** A finding that has gone is over when its incident is, and not before. */
function endWithIncident(
  sufferer: StoredSufferer,
  { now }: EntityScan,
): End | undefined {
  const { at = now, how = isExplained(sufferer) ? 'continued' : undefined } =
    sufferer.end ?? {};
  if (how === 'continued')
    return { resolvedAt: at, untracked: true, continued: true };
  return how && { resolvedAt: at, untracked: !isProof(how), ending: how };
}

/** Whether the object that a finding's id names is in an open incident. */
function isOnSufferingObject(findingId: string, scan: EntityScan): boolean {
  return scan.sufferers.some(
    ({ end, suffering }) =>
      !end &&
      suffering.some(({ ref }) => `${findingId}/`.includes(`:${refKey(ref)}/`)),
  );
}

/** Information has no incident, and is over once a scan that could have seen it does not. None could in mid-retry. */
function endAlone(old: Occurrence, scan: EntityScan): End | undefined {
  if (isOnSufferingObject(old.findingId, scan)) return undefined;
  const { report, isSameSearch, now } = scan;
  const hasNewGap = unreadKindsOf(report).some(
    kind => !old.seenWithout.includes(kind),
  );
  // With its last object, an entity loses the namespaces to look in, and that gap would never close.
  const hasVanished =
    report?.objectCount === 0 && !scan.isOpenInCluster(old.findingId);
  const continued = scan.isContinued(old.findingId);
  if (!continued && hasNewGap && isSameSearch && !hasVanished) return undefined;
  return {
    resolvedAt: now,
    untracked: !isSameSearch || hasNewGap || continued,
    continued,
  };
}

function veilOf({ veil }: StoredFinding): Occurrence['veil'] {
  if (!veil) return undefined;
  const { id, code, summary } = veil.otherwise;
  return { ...veil, otherwise: { id, code, summary } };
}

/** Gives only those of an entity's occurrences in one cluster that a scan opens, changes or ends. */
export function nextOccurrences(
  open: readonly Occurrence[],
  scan: EntityScan,
): Occurrence[] {
  const before = new Map(open.map(one => [one.findingId, one]));
  const reported = new Map(scan.report?.findings.map(one => [one.id, one]));
  const unread = unreadKindsOf(scan.report);
  const next = new Map<string, Occurrence>();

  for (const finding of reported.values()) {
    if (isUnverified(finding)) continue;
    const { id, code, severity, summary } = finding;
    const old = before.get(id);
    next.set(id, {
      findingId: id,
      firstSeenAt: old?.firstSeenAt ?? startOf(finding, scan),
      untracked: false,
      code,
      severity,
      summary,
      incidentId: finding.incident?.id,
      veil: veilOf(finding),
      environments: environmentsAmong([old ?? {}, finding]),
      // A broken watch leaves its last copy, so a kind that turns unread later may still be what it rests on.
      seenWithout: unread.filter(
        kind => old?.seenWithout.includes(kind) ?? true,
      ),
    });
  }

  for (const old of open) {
    if (next.has(old.findingId)) continue;
    const sufferer = suffererOf(scan, old.findingId);
    const lastSeenAt = lastSeenOf(old, scan.lastObservedAt);
    const isKept = reported.has(old.findingId);
    const end =
      !isKept &&
      (sufferer ? endWithIncident(sufferer, scan) : endAlone(old, scan));
    next.set(old.findingId, {
      ...old,
      incidentId: sufferer?.incidentId ?? old.incidentId,
      lastSeenAt,
      ...(end && { ...end, resolvedAt: Math.max(end.resolvedAt, lastSeenAt) }),
    });
  }
  return [...next.values()].filter(
    one => stateOf(one) !== stateOf(before.get(one.findingId)),
  );
}

const COMPARED = [
  'severity',
  'summary',
  'lastSeenAt',
  'resolvedAt',
  'seenWithout',
  'incidentId',
  'veil',
  'environments',
] as const;

function stateOf(occurrence: Occurrence | undefined): string {
  return JSON.stringify(COMPARED.map(field => occurrence?.[field]));
}
