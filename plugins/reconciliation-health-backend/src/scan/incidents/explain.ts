import {
  CAUSE_WITHHELD,
  type Finding,
  keyWithinCluster,
} from 'reconciliation-health-engine';
import type { FindingNotes, StoredFinding } from '../../database/ScanResult';
import {
  type Explanation,
  isLive,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { environmentsAmong } from '../../database/environmentsAmong';
import { lastSeenOf } from '../../database/lastSeenOf';
import { MAX_OBJECTS, nextSuffering } from './nextSuffering';
import type { EntitySightings, IncidentScan, Sighting } from './Sighting';

const MAX_EXPLANATIONS = 30;

/** All whom one hidden cause holds up get the same id, and it tells nothing of that cause. */
export function veilWithin(
  incidentId: string,
  { veil }: FindingNotes,
): FindingNotes['veil'] {
  if (!veil) return undefined;
  const { since, ...otherwise } = veil.otherwise;
  const isWithheld = otherwise.code === CAUSE_WITHHELD;
  const id = isWithheld ? `${CAUSE_WITHHELD}:${incidentId}` : otherwise.id;
  return { ...veil, otherwise: { ...otherwise, id } };
}

function wordingOf({
  id,
  code,
  summary,
  advice,
  title = summary,
}: Finding & FindingNotes) {
  return { id, code, summary, advice, title };
}

export function toExplanation(
  incidentId: string,
  finding: StoredFinding,
  times: Pick<Explanation, 'since' | 'firstSeenAt' | 'replaces'>,
): Explanation {
  const { since, firstSeenAt, replaces } = times;
  const veil = veilWithin(incidentId, finding);
  return {
    ...wordingOf(finding),
    severity: finding.severity,
    since,
    firstSeenAt,
    replaces,
    veil: veil && { ...veil, otherwise: wordingOf(veil.otherwise) },
  };
}

/** No later than now, since clocks differ, and no earlier than `floor`. */
export function clamped(
  since: string | undefined,
  floor: number,
  now: number,
): string | undefined {
  if (!since) return undefined;
  const time = Math.min(Math.max(Date.parse(since), floor), now);
  return time === Date.parse(since) ? since : new Date(time).toISOString();
}

/** Marks the explanations that this scan does not have as gone. */
export function withoutUnseen(
  sufferer: StoredSufferer,
  seen: readonly Sighting[],
  { previous }: IncidentScan,
): Explanation[] {
  return sufferer.explanations.map(one =>
    seen.some(({ finding }) => finding.id === one.id)
      ? one
      : {
          ...one,
          lastSeenAt: lastSeenOf(one, previous.status.observedAt ?? 0),
        },
  );
}

/** The sufferer as these findings explain it. A finding that it has had before keeps its times. */
export function explain(
  sufferer: StoredSufferer,
  seen: readonly Sighting[],
  { queryHash, unreadKinds }: EntitySightings,
  scan: IncidentScan,
): StoredSufferer {
  const { now } = scan;
  const all = new Map(
    withoutUnseen(sufferer, seen, scan).map(one => [one.id, one]),
  );
  const replaces =
    all.size > 0 && !seen.some(({ finding }) => all.has(finding.id));
  const findings = seen.map(({ finding }) => finding);
  for (const finding of findings) {
    const times = all.get(finding.id) ?? {
      since: clamped(finding.since, sufferer.since, now),
      firstSeenAt: now,
      replaces,
    };
    all.set(finding.id, toExplanation(sufferer.incidentId, finding, times));
  }
  // The first stays, since it says what opened the incident.
  for (const gone of [...all.values()].slice(1).filter(one => !isLive(one)))
    if (all.size > MAX_EXPLANATIONS) all.delete(gone.id);
  const { suffering, recovered } = nextSuffering(
    sufferer,
    seen.flatMap(one => one.suffering),
    scan,
  );
  const targets = findings.flatMap(({ actions }) =>
    actions.map(({ target }) => keyWithinCluster(target)),
  );
  return {
    ...sufferer,
    queryHash,
    explanations: [...all.values()],
    suffering,
    targets: [
      ...new Set([
        ...targets,
        ...recovered.map(({ ref }) => keyWithinCluster(ref)),
        ...sufferer.targets,
      ]),
    ].slice(0, MAX_OBJECTS),
    namespaces: [
      ...new Set(findings.flatMap(({ namespaces = [] }) => namespaces)),
    ].sort(),
    environments: environmentsAmong([sufferer, ...findings]),
    // A broken watch leaves its last copy, so a kind that turns unread later may still be what it rests on.
    seenWithout: sufferer.seenWithout.filter(kind =>
      unreadKinds.includes(kind),
    ),
    isPresumed: undefined,
    waitsFor: undefined,
    recovery: undefined,
  };
}
