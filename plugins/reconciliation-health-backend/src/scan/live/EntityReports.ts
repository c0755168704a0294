import {
  accountsOf,
  emptyReport,
  EvaluationView,
  needsAttention,
  Stage,
  Stages,
} from 'reconciliation-health-engine';
import {
  EntityReport,
  ScanResult,
  StoredReport,
} from '../../database/ScanResult';
import { Pacer } from '../../util/createPacer';
import { describeError } from '../../util/describeError';
import { Sighting } from '../incidents/Sighting';
import { RuntimeRecorder } from '../runtime/RuntimeRecorder';
import { EnvironmentPlacer } from './EnvironmentPlacer';
import { Membership, Subject } from './Membership';
import { OpenFindings } from './OpenFindings';
import { noted } from './noted';
import { reportOnEntity } from './reportOnEntity';

/** An entity as one round has seen it, before its findings are tied to incidents. */
export interface Reported {
  stored?: StoredReport;
  sightings: Sighting[];
}

export interface ReportRound {
  view: EvaluationView;
  placer: EnvironmentPlacer;
  pace: Pacer;
}

/** Only such a report bears on the next one. */
function isEventful(report: EntityReport | undefined): boolean {
  return (
    report !== undefined &&
    (report.findings.length > 0 ||
      report.deletion.phase !== 'active' ||
      report.deletion.undone !== undefined ||
      Boolean(report.environments?.some(({ deletion }) => deletion)))
  );
}

/** Makes the report and the tree of each entity that a change has reached. */
export class EntityReports {
  /** Those that have findings, which may be tied to other incidents while all else stays. */
  private readonly troubled = new Map<string, StoredReport>();
  private readonly stage: Stage<string>;

  constructor(
    stages: Stages,
    private readonly parts: {
      stored: ScanResult;
      membership: Membership;
      open: OpenFindings;
      runtime: RuntimeRecorder;
      warn(message: string): void;
    },
  ) {
    this.stage = stages.add();
    for (const entityRef of [
      ...parts.stored.reports.keys(),
      ...parts.runtime.entityRefs(),
    ])
      this.stage.mark(entityRef);
  }

  withFindings(entityRef: string): StoredReport | undefined {
    return this.troubled.get(entityRef);
  }

  /** Says what is about to be stored. A deletion's next phase, for one, follows from its last. */
  noteResult(entityRef: string, next: StoredReport | undefined): void {
    const last = this.parts.stored.reports.get(entityRef);
    if (
      (isEventful(last?.report) || isEventful(next?.report)) &&
      JSON.stringify(last) !== JSON.stringify(next)
    )
      this.stage.markForNextRound(entityRef);
  }

  async update(
    entityRefs: readonly string[],
    round: ReportRound,
  ): Promise<Map<string, Reported>> {
    for (const entityRef of entityRefs) this.stage.mark(entityRef);
    const reports = new Map<string, Reported>();
    for (const entityRef of this.stage.take()) {
      const reported = this.stage.run(entityRef, () =>
        this.withStrays(entityRef, this.reportOn(entityRef, round)),
      );
      const findings = reported.stored?.report.findings ?? [];
      if (reported.stored && findings.length > 0)
        this.troubled.set(entityRef, reported.stored);
      else this.troubled.delete(entityRef);
      if (!reported.stored || reported.stored.report.isOnlyStrays)
        this.parts.runtime.forget(entityRef);
      this.parts.open.claim(
        entityRef,
        findings.map(({ id }) => id),
      );
      reports.set(entityRef, reported);
      await round.pace();
    }
    return reports;
  }

  /** They have no health and raise nothing, but keep the entity from passing for deleted everywhere. */
  private withStrays(entityRef: string, reported: Reported): Reported {
    const { membership } = this.parts;
    const subject = membership.subject(entityRef);
    const strayCount = subject && membership.countStrays(subject);
    if (!strayCount) return reported;
    const report: EntityReport = reported.stored?.report ?? {
      ...emptyReport,
      findings: [],
      isOnlyStrays: true,
    };
    const { queryHash } = subject;
    return {
      ...reported,
      stored: { queryHash, report: { ...report, strayCount } },
    };
  }

  private reportOn(entityRef: string, round: ReportRound): Reported {
    const subject = this.parts.membership.subject(entityRef);
    if (!subject) return { sightings: [] };
    const { queryHash, isNamed, members } = subject;
    const stored = this.parts.stored.reports.get(entityRef);
    const last =
      stored?.queryHash === queryHash && !stored.report.isOnlyStrays
        ? stored.report
        : undefined;
    if (
      !isNamed &&
      members.size === 0 &&
      (last?.deletion.phase ?? 'active') === 'active'
    )
      return { sightings: [] };
    try {
      if (subject.error) throw subject.error;
      return this.describe(subject, last, round);
    } catch (error) {
      // One entity must not keep the others from being reported on.
      const reason = `Its objects could not be summed up: ${describeError(
        error,
      )}`;
      if (!last?.notChecked.some(gap => gap.reason === reason))
        this.parts.warn(`${entityRef}: ${reason}`);
      const report = {
        ...emptyReport,
        findings: [],
        notChecked: [{ kind: 'Component', reason, needed: true }],
      };
      return { stored: { queryHash, report }, sightings: [] };
    }
  }

  private describe(
    subject: Subject,
    last: EntityReport | undefined,
    { view, placer }: ReportRound,
  ): Reported {
    const { membership, open, runtime } = this.parts;
    const { queryHash, members } = subject;
    const plain = reportOnEntity({ view, open: open.facts }, subject, last);
    if (!plain) return { sightings: [] };
    const { byFinding, veil } = accountsOf(view, plain, {
      members,
      claimantsOf: membership.claimantsOf,
    });
    const findings = plain.findings.map(one =>
      noted(one, byFinding.get(one.id), view.context.graph),
    );
    const report = placer.report({ ...plain, findings, veil }, subject, last);
    runtime.describe(view, { ...subject, findings: plain.findings });
    return {
      stored: { queryHash, report },
      sightings: report.findings.filter(needsAttention).map(finding => ({
        finding,
        suffering: byFinding.get(finding.id)?.suffering ?? [],
        answersFor: open.facts.get(finding.id)?.ties?.answersFor ?? [],
      })),
    };
  }
}
