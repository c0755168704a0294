import type { Severity } from 'reconciliation-health-engine';
import type { EntityReport } from '../database/ScanResult';
import { isUnverified } from './reportOnEntity';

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
  /** It was there when the entity was first searched for. */
  preexisting: boolean;
  /** It ended because the entity changed or left, not by a fix. */
  untracked: boolean;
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
}

/** Gives only those of an entity's occurrences in one cluster that a scan opens, changes or ends. */
export function nextOccurrences(
  open: readonly Occurrence[],
  scan: EntityScan,
): Occurrence[] {
  const { report, isSameSearch, now } = scan;
  const before = new Map(open.map(one => [one.findingId, one]));
  const reported = new Map(report?.findings.map(one => [one.id, one]));
  const unread = unreadKinds(report);
  const next = new Map<string, Occurrence>();

  for (const finding of reported.values()) {
    if (isUnverified(finding)) continue;
    const { id, code, severity, summary } = finding;
    const old = before.get(id);
    next.set(id, {
      findingId: id,
      firstSeenAt: scan.wasOpenInCluster(id)
        ? now
        : Date.parse(finding.firstSeenAt),
      preexisting: !isSameSearch,
      untracked: false,
      ...old,
      code,
      severity,
      summary,
      lastSeenAt: undefined,
      // A broken watch leaves its last copy, so a kind that turns unread later may still be what it rests on.
      seenWithout: unread.filter(
        kind => old?.seenWithout.includes(kind) ?? true,
      ),
    });
  }

  for (const old of open) {
    if (next.has(old.findingId)) continue;
    const hasNewGap = unread.some(kind => !old.seenWithout.includes(kind));
    // With its last object, an entity loses the namespaces to look in, and that gap would never close.
    const hasVanished =
      report?.objectCount === 0 && !scan.isOpenInCluster(old.findingId);
    const continued = scan.isContinued(old.findingId);
    const isOutOfSight =
      reported.has(old.findingId) ||
      (hasNewGap && isSameSearch && !hasVanished);
    const lastSeenAt =
      old.lastSeenAt ?? Math.max(old.firstSeenAt, scan.lastObservedAt);
    next.set(old.findingId, {
      ...old,
      lastSeenAt,
      ...((continued || !isOutOfSight) && {
        resolvedAt: Math.max(now, lastSeenAt),
        untracked: !isSameSearch || hasNewGap || continued,
        continued,
      }),
    });
  }
  return [...next.values()].filter(
    one => !isSame(one, before.get(one.findingId)),
  );
}

/** No entity's health needs Events, but a finding can rest on them alone. */
function unreadKinds(report: EntityReport | undefined): string[] {
  const gaps = (report?.notChecked ?? []).filter(
    ({ kind, needed }) => needed || kind === 'Event',
  );
  return [...new Set(gaps.map(({ kind }) => kind))].sort();
}

function isSame(next: Occurrence, old: Occurrence | undefined): boolean {
  return (
    next.severity === old?.severity &&
    next.summary === old.summary &&
    next.lastSeenAt === old.lastSeenAt &&
    next.resolvedAt === old.resolvedAt &&
    next.seenWithout.join() === old.seenWithout.join()
  );
}
