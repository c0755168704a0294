import {
  type Account,
  accountsOf,
  type ClusterGraph,
  evaluateInSteps,
  type EvaluateOptions,
  type Evaluation,
  type Finding,
  isUntroubled,
  ownersSignatureOf,
  type Side,
  type Snapshot,
  unclaimedAccountOf,
} from 'reconciliation-health-engine';
import { withConsent } from '../access/withConsent';
import { Environment } from '../config/Environment';
import type {
  FindingNotes,
  OpenFinding,
  ScanResult,
  StoredReport,
} from '../database/ScanResult';
import { NO_ENTITY } from '../database/StoredSufferer';
import type { StoredEntity } from '../entities/EntityStore';
import { type Pacer, runPaced } from '../util/createPacer';
import { hash } from '../util/hash';
import { EnvironmentPlacer } from './EnvironmentPlacer';
import { findMembers } from './findMembers';
import { findUnverifiable } from './findUnverifiable';
import type { LinkedScan } from './hubs/ClusterLinks';
import { type Sufferings, unclaimedIn } from './incidents/followIncidents';
import { basisOf, isQuietAndCurrent, noteBasis } from './ReportBasis';
import { reportOnEntity } from './reportOnEntity';
import { nextRetainedData } from './retained/nextRetainedData';
import type { Described } from './runtime/RuntimeRecorder';

/** Works out a cluster's next result from its snapshot and its last result. Does no I/O. */
export async function scanSnapshot(options: {
  snapshot: Snapshot;
  entities: readonly StoredEntity[];
  previous: ScanResult;
  now: number;
  knowledge: Omit<EvaluateOptions, 'now'>;
  environments?: readonly Environment[];
  /** Keeps the healthy reports that no change or finding touches. What time alone does to them is then not seen. */
  isQuick?: boolean;
  /** Leaves the findings that are this cluster's to report, where `snapshot` shows others too. */
  divide?: LinkedScan['divide'];
  pace: Pacer;
}): Promise<
  Omit<ScanResult, 'sufferers'> &
    Pick<Side, 'claimantsOf'> & {
      evaluation: Evaluation;
      sufferings: Sufferings;
      /** The entities whose objects or findings may have changed. */
      described: Described[];
    }
> {
  const { snapshot, entities, previous, now, knowledge, pace } = options;

  const given = { ...knowledge, now: new Date(now) };
  const whole = await runPaced(evaluateInSteps(snapshot, given), pace);
  const division = await options.divide?.(whole, given, pace);
  const { evaluation = whole, continued, basis: links = '' } = division ?? {};
  const { graph } = evaluation.context;

  const open = new Map<string, OpenFinding>();
  for (const finding of evaluation.findings) {
    const firstSeenAt = previous.findings.get(finding.id)?.firstSeenAt ?? now;
    open.set(finding.id, {
      finding: withConsent(finding, graph),
      firstSeenAt,
      ties: division?.ties.get(finding.id),
    });
  }
  const vanished = [...previous.findings.values()].filter(
    ({ finding }) => !open.has(finding.id) && !continued?.has(finding.id),
  );
  const unverifiable = findUnverifiable(
    vanished.map(({ finding }) => finding),
    snapshot,
    evaluation.ruleErrors,
  );
  for (const old of vanished) {
    const { id } = old.finding;
    const undecided = division?.undecided.get(id);
    if (undecided) unverifiable.set(id, undecided);
    if (unverifiable.has(id)) open.set(id, old);
  }

  const scan = { evaluation, now, open, unverifiable };
  const coverage = hash(
    JSON.stringify(snapshot.coverage) + ownersSignatureOf(graph),
  );
  const mayKeep = options.isQuick && evaluation.ruleErrors.length === 0;
  const { subjects, claimantsOf } = await findMembers(
    evaluation.context,
    entities,
    {
      previous,
      isLinked: division?.isLinked,
      pace,
    },
  );
  const placer = new EnvironmentPlacer(evaluation, options.environments ?? []);
  const reports = new Map<string, StoredReport>();
  const sufferings = new Map<string, Map<string, Account>>();
  const described: Described[] = [];
  for (const subject of subjects) {
    const { entityRef, queryHash, members, claimed, last } = subject;
    await pace();
    const basis = basisOf(claimed, { coverage, links });
    const isUnchanged =
      last &&
      isQuietAndCurrent(last, basis) &&
      isUntroubled(evaluation, members);
    if (mayKeep && isUnchanged) {
      reports.set(entityRef, last);
      continue;
    }
    const report = reportOnEntity(scan, subject, last?.report);
    if (!report) continue;
    const { byFinding, veil } = accountsOf(evaluation, report, {
      members,
      claimantsOf,
    });
    sufferings.set(entityRef, byFinding);
    if (!isUnchanged || report.health !== 'healthy')
      described.push({
        entityRef,
        queryHash,
        members,
        findings: report.findings,
      });
    const findings = report.findings.map(one =>
      noted(one, byFinding.get(one.id), graph),
    );
    const next = {
      queryHash,
      report: placer.report({ ...report, findings, veil }, subject),
    };
    noteBasis(next, basis);
    reports.set(entityRef, next);
  }
  const unclaimed = new Map<string, Account>();
  for (const one of unclaimedIn({ findings: open, reports })) {
    const account = unclaimedAccountOf(evaluation, one.finding, claimantsOf);
    if (!account) continue;
    unclaimed.set(one.finding.id, account);
    open.set(one.finding.id, {
      ...one,
      finding: placer.finding(noted(one.finding, account, graph)),
    });
    await pace();
  }
  sufferings.set(NO_ENTITY, unclaimed);

  const retained = nextRetainedData(
    previous.retained,
    snapshot,
    evaluation.context,
  );
  return {
    evaluation,
    findings: open,
    reports,
    retained,
    continued,
    sufferings,
    described,
    claimantsOf,
  };
}

/** With what pages need to know and cannot ask a cluster. One without an account is a last known state, and has that. */
function noted<T extends Finding>(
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
