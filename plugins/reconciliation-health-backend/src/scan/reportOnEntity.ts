import {
  type ComponentReport,
  describeComponent,
  emptyReport,
  type Evaluation,
  type Finding,
  needsAttention,
  worstHealth,
} from 'reconciliation-health-engine';
import type { EntityReport, OpenFinding } from '../database/ScanResult';
import { describeError } from '../util/describeError';
import type { Subject } from './findMembers';

const UNVERIFIED_LABEL = 'Last known state';

export interface ScanContext {
  evaluation: Evaluation;
  now: number;
  open: ReadonlyMap<string, OpenFinding>;
  /** Why a finding that was not found again stays open, by its id. */
  unverifiable: ReadonlyMap<string, string>;
}

/** Undefined where the cluster was searched properly and has nothing of the entity. */
export function reportOnEntity(
  scan: ScanContext,
  subject: Pick<Subject, 'entityRef' | 'selection' | 'members'>,
  previous: EntityReport | undefined,
): EntityReport | undefined {
  const report = describe(scan.evaluation, subject, previous);
  const before = new Map(previous?.findings.map(f => [f.id, f]));
  const firstSeenAt = ({ id }: Finding) => {
    const time = scan.open.get(id)?.firstSeenAt;
    return time === undefined
      ? before.get(id)?.firstSeenAt ?? new Date(scan.now).toISOString()
      : new Date(time).toISOString();
  };
  const kept = [...before.values()].flatMap(finding => {
    const text = scan.unverifiable.get(finding.id);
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

/** True for a finding that is only kept because the scan could not look. */
export function isUnverified({ evidence }: Finding): boolean {
  return evidence[0]?.label === UNVERIFIED_LABEL;
}

/** False where the entity is known not to be in the cluster. */
export function bearsOnHealth(report: ComponentReport): boolean {
  return (
    report.objectCount > 0 ||
    report.findings.length > 0 ||
    report.notChecked.some(gap => gap.needed)
  );
}

function describe(
  evaluation: Evaluation,
  {
    entityRef,
    selection,
    members,
  }: Pick<Subject, 'entityRef' | 'selection' | 'members'>,
  previous: EntityReport | undefined,
): ComponentReport {
  try {
    return describeComponent(
      evaluation,
      selection,
      previous?.deletion,
      members,
      evaluation.context.observations.removals?.get(entityRef)?.removals,
    );
  } catch (error) {
    // One entity must not keep the others from being reported on.
    const reason = `Its objects could not be summed up: ${describeError(
      error,
    )}`;
    return {
      ...emptyReport,
      notChecked: [{ kind: 'Component', reason, needed: true }],
    };
  }
}
