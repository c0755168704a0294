import {
  describeComponent,
  EvaluationView,
  needsAttention,
  type Finding,
  worstHealth,
} from 'reconciliation-health-engine';
import { EntityReport } from '../../database/ScanResult';
import { bearsOnHealth, UNVERIFIED_LABEL } from '../../database/storedReports';
import { Subject } from './Membership';
import { OpenFacts } from './OpenFindings';

export interface ScanContext {
  view: EvaluationView;
  /** By finding id. */
  open: ReadonlyMap<string, OpenFacts>;
}

/** Undefined where the cluster was searched properly and has nothing of the entity. */
export function reportOnEntity(
  scan: ScanContext,
  subject: Pick<Subject, 'entityRef' | 'selection' | 'members'>,
  previous: EntityReport | undefined,
): EntityReport | undefined {
  const { view } = scan;
  const { entityRef, selection, members } = subject;
  const report = describeComponent(
    view,
    selection,
    previous?.deletion,
    members,
    view.context.observations.removals?.get(entityRef)?.removals,
  );
  const before = new Map(previous?.findings.map(f => [f.id, f]));
  const firstSeenAt = ({ id }: Finding) => {
    const time = scan.open.get(id)?.firstSeenAt;
    return time === undefined
      ? before.get(id)?.firstSeenAt ?? new Date(view.context.now).toISOString()
      : new Date(time).toISOString();
  };
  const kept = [...before.values()].flatMap(finding => {
    const text = scan.open.get(finding.id)?.whyKept;
    if (!text) return [];
    const evidence = finding.evidence.filter(e => e.label !== UNVERIFIED_LABEL);
    return {
      ...finding,
      evidence: [{ label: UNVERIFIED_LABEL, text }, ...evidence],
    };
  });

  const findings = [
    ...report.findings.map(f => ({
      ...f,
      // A cluster's own account of when it began can move, as with each crash.
      since: (before.get(f.id) ?? f).since,
      firstSeenAt: firstSeenAt(f),
    })),
    ...kept,
  ];
  const health = kept.some(needsAttention)
    ? worstHealth([report.health, 'degraded'])
    : report.health;
  const answersFor = findings.flatMap(
    ({ id }) => scan.open.get(id)?.ties?.answersFor ?? [],
  );
  const result = {
    ...report,
    health,
    findings,
    ...(answersFor.length > 0 && { answersFor }),
  };
  return bearsOnHealth(result) ||
    report.deployedFrom ||
    report.deletion.phase !== 'active'
    ? result
    : undefined;
}
