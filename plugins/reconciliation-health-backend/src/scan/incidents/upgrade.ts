import { randomUUID } from 'node:crypto';
import {
  CAUSE_WITHHELD,
  EvaluationView,
  needsAttention,
  presumedSuffering,
  type Finding,
  type RuleContext,
  type Side,
  withCauseWithheld,
} from 'reconciliation-health-engine';
import type { FindingNotes, ScanResult } from '../../database/ScanResult';
import type { StoredSufferer } from '../../database/StoredSufferer';
import { Rows } from '../../database/rows/Rows';
import { removal } from '../../database/rows/statements';
import type { EntityFindingRow } from '../../database/tables';
import { clamped, toExplanation } from './explain';
import { unreadKindsOf } from './unreadKindsOf';

/** The entities that claim the object which a finding's id names. An earlier version kept no record of whom a finding tells of. */
type CauseClaimants = (findingId: string) => readonly string[];

function causeClaimantsIn(
  { graph }: RuleContext,
  claimantsOf: Side['claimantsOf'],
): CauseClaimants {
  return findingId => {
    const [, group, kind, namespace, name] =
      /^[^:]+:([^/]*)\/(\w+)\/([^/]*)\/([^/]+)$/.exec(findingId) ?? [];
    const cause =
      name &&
      graph.find({ group, kind, namespace: namespace || undefined, name });
    return cause ? claimantsOf(cause) : [];
  };
}

function isOthers(claimants: readonly string[], entityRef: string): boolean {
  return claimants.length > 0 && !claimants.includes(entityRef);
}

function presumedVeil(
  finding: Finding,
  entityRef: string,
  claimantsOfCause: CauseClaimants,
): FindingNotes['veil'] {
  const claimants = claimantsOfCause(finding.id);
  return isOthers(claimants, entityRef)
    ? { tellsOf: [[...claimants]], otherwise: withCauseWithheld(finding) }
    : undefined;
}

/** Makes incidents of the findings that an earlier version left open, with the starts that it showed. */
function adoptOpenFindings(
  { reports }: ScanResult,
  facts: {
    cluster: string;
    evaluation: EvaluationView;
    claimantsOfCause: CauseClaimants;
    holds(entityRef: string, findingId: string): boolean;
  },
): ScanResult['sufferers'] {
  const incidents = new Map<string, string>();
  const sufferers = new Map<string, StoredSufferer>();
  for (const [entityRef, { queryHash, report }] of reports) {
    for (const finding of report.findings.filter(needsAttention)) {
      // Those whom it no longer holds up were folded into it wrongly, and have had another cause for a time of their own.
      const holds = facts.holds(entityRef, finding.id);
      const key = `${holds} ${finding.id}`;
      const incidentId = incidents.get(key) ?? randomUUID();
      incidents.set(key, incidentId);
      const id = randomUUID();
      const firstSeenAt = Date.parse(finding.firstSeenAt);
      const veil = presumedVeil(finding, entityRef, facts.claimantsOfCause);
      const since =
        holds || !veil ? clamped(finding.since, 0, firstSeenAt) : undefined;
      sufferers.set(id, {
        id,
        incidentId,
        entityRef,
        cluster: facts.cluster,
        queryHash,
        foundBy: 'upgrade',
        isPresumed: true,
        since: since ? Date.parse(since) : firstSeenAt,
        openedAt: firstSeenAt,
        returns: 0,
        suffering: presumedSuffering(facts.evaluation, finding),
        targets: [],
        namespaces: [
          ...new Set(
            finding.affects.flatMap(({ namespace }) => namespace ?? []),
          ),
        ],
        explanations: [
          toExplanation(
            incidentId,
            { ...finding, veil },
            { since, firstSeenAt },
          ),
        ],
        seenWithout: unreadKindsOf(report),
      });
    }
  }
  return sufferers;
}

async function veilHistory(
  rows: Rows,
  cluster: string,
  claimantsOfCause: CauseClaimants,
): Promise<void> {
  const table = 'entity_findings';
  const stored = await rows.among<EntityFindingRow>(
    { table, where: {}, columns: ['entity_ref', 'finding_key', 'finding_id'] },
    'cluster',
    [cluster],
  );
  const otherwise = {
    id: CAUSE_WITHHELD,
    code: CAUSE_WITHHELD,
    summary: 'It was held up by an object of another component.',
  };
  await rows.write(
    [...Map.groupBy(stored, row => row.finding_id)].flatMap(([id, some]) => {
      const claimants = claimantsOfCause(JSON.parse(id));
      const strangers = new Set(
        some
          .map(row => row.entity_ref)
          .filter(entityRef => isOthers(claimants, entityRef)),
      );
      return {
        ...removal(
          table,
          { cluster, finding_key: some[0].finding_key },
          'entity_ref',
          [...strangers],
        ),
        set: { veil: JSON.stringify({ tellsOf: [claimants], otherwise }) },
      };
    }),
  );
}

/** The sufferers that this version would have stored with an earlier version's last scan. It needs the cluster's objects, so it cannot be a migration. */
export async function upgrade(
  previous: ScanResult,
  facts: Pick<Side, 'claimantsOf'> & {
    cluster: string;
    rows: Rows;
    evaluation: EvaluationView;
    /** Whether the entity has that finding now. */
    holds(entityRef: string, findingId: string): boolean;
  },
): Promise<Iterable<StoredSufferer>> {
  const claimantsOfCause = causeClaimantsIn(
    facts.evaluation.context,
    facts.claimantsOf,
  );
  await veilHistory(facts.rows, facts.cluster, claimantsOfCause);
  return adoptOpenFindings(previous, { ...facts, claimantsOfCause }).values();
}
