import {
  evaluateInSteps,
  type EvaluateOptions,
  type Evaluation,
  helmRecordsBehind,
  isUntroubled,
  membersInScan,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { StoredEntity } from '../entities/EntityStore';
import type {
  OpenFinding,
  ScanResult,
  StoredReport,
} from '../database/ScanResult';
import { toSelection } from '../entities/EntityQuery';
import { withConsent } from '../access/withConsent';
import { nextRetainedData } from './retained/nextRetainedData';
import { type Pacer, runPaced } from '../util/createPacer';
import { findUnverifiable } from './findUnverifiable';
import type { LinkedScan } from './hubs/ClusterLinks';
import { basisOf, isQuietAndCurrent, noteBasis } from './ReportBasis';
import { reportOnEntity } from './reportOnEntity';

/** Works out a cluster's next result from its snapshot and its last result. Does no I/O. */
export async function scanSnapshot(options: {
  snapshot: Snapshot;
  entities: readonly StoredEntity[];
  previous: ScanResult;
  now: number;
  knowledge: Omit<EvaluateOptions, 'now'>;
  /** Keeps the healthy reports that no change or finding touches. What time alone does to them is then not seen. */
  isQuick?: boolean;
  /** Leaves the findings that are this cluster's to report, where `snapshot` shows others too. */
  divide?: LinkedScan['divide'];
  pace: Pacer;
}): Promise<ScanResult & { evaluation: Evaluation }> {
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
  const coverage = JSON.stringify(snapshot.coverage);
  const mayKeep = options.isQuick && evaluation.ruleErrors.length === 0;
  const reports = new Map<string, StoredReport>();
  for (const { entityRef, query, queryHash } of entities) {
    const isNamed =
      query.clusters?.some(name => name === snapshot.identity?.name) ?? true;
    if (!isNamed && !division?.isLinked) continue;
    await pace();
    const stored = previous.reports.get(entityRef);
    const last = stored?.queryHash === queryHash ? stored : undefined;
    const selection = toSelection(query);
    const members = membersInScan(graph, selection, query.clusters);
    const isGoing = last && last.report.deletion.phase !== 'active';
    if (!isNamed && members.size === 0 && !isGoing) continue;
    const basis = basisOf([...members, ...helmRecordsBehind(graph, members)], {
      coverage,
      links,
    });
    if (
      mayKeep &&
      last &&
      isQuietAndCurrent(last, basis) &&
      isUntroubled(evaluation, members)
    ) {
      reports.set(entityRef, last);
      continue;
    }
    const report = reportOnEntity(scan, { selection, members }, last?.report);
    if (!report) continue;
    const findings = report.findings.map(one => withConsent(one, graph));
    const next = { queryHash, report: { ...report, findings } };
    noteBasis(next, basis);
    reports.set(entityRef, next);
  }
  const retained = nextRetainedData(
    previous.retained,
    snapshot,
    evaluation.context,
  );
  return { evaluation, findings: open, reports, retained, continued };
}
