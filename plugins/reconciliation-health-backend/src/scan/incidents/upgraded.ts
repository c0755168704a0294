import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';
import {
  CAUSE_WITHHELD,
  type Evaluation,
  type Finding,
  needsAttention,
  presumedSuffering,
  type RuleContext,
  type Side,
  withCauseWithheld,
} from 'reconciliation-health-engine';
import type { LeasedCluster } from '../../database/LeasedCluster';
import type {
  FindingNotes,
  ScanResult,
  StoredScan,
} from '../../database/ScanResult';
import type { StoredSufferer } from '../../database/StoredSufferer';
import type { EntityFindingRow } from '../../database/tables';
import { createPacer } from '../../util/createPacer';
import { clamped, toExplanation } from './explain';
import { unreadKindsOf } from './followIncidents';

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
    evaluation: Evaluation;
    claimantsOfCause: CauseClaimants;
    reports: ScanResult['reports'];
  },
): ScanResult['sufferers'] {
  const incidents = new Map<string, string>();
  const sufferers = new Map<string, StoredSufferer>();
  for (const [entityRef, { queryHash, report }] of reports) {
    for (const finding of report.findings.filter(needsAttention)) {
      // Those whom it no longer holds up were folded into it wrongly, and have had another cause for a time of their own.
      const holds =
        facts.reports
          .get(entityRef)
          ?.report.findings.some(({ id }) => id === finding.id) ?? false;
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
  tx: Knex.Transaction,
  cluster: string,
  claimantsOfCause: CauseClaimants,
): Promise<void> {
  const rows = () => tx<EntityFindingRow>('entity_findings').where({ cluster });
  const pace = createPacer();
  for (const { finding_id: id, ...key } of await rows().distinct(
    'entity_ref',
    'finding_key',
    'finding_id',
  )) {
    const claimants = claimantsOfCause(JSON.parse(id));
    await pace();
    if (!isOthers(claimants, key.entity_ref)) continue;
    const otherwise = {
      id: CAUSE_WITHHELD,
      code: CAUSE_WITHHELD,
      summary: 'It was held up by an object of another component.',
    };
    await rows()
      .where(key)
      .update({ veil: JSON.stringify({ tellsOf: [claimants], otherwise }) });
  }
}

/** The last scan as this version would have stored it. It needs the cluster's objects, so it cannot be a migration. */
export async function upgraded(
  { cluster, leases, lease }: LeasedCluster,
  previous: StoredScan,
  {
    evaluation,
    claimantsOf,
    reports,
  }: { evaluation: Evaluation } & Pick<Side, 'claimantsOf'> &
    Pick<ScanResult, 'reports'>,
): Promise<StoredScan> {
  if (!previous.status.predatesIncidents) return previous;
  const claimantsOfCause = causeClaimantsIn(evaluation.context, claimantsOf);
  await leases.fenced(lease, tx => veilHistory(tx, cluster, claimantsOfCause));
  return {
    ...previous,
    sufferers: adoptOpenFindings(previous, {
      cluster,
      evaluation,
      claimantsOfCause,
      reports,
    }),
  };
}
