import {
  EvaluationView,
  LapsedReservation,
  lapsedReservationsIn,
  LiveBasis,
  LiveEvaluation,
  NotChecked,
  ObjectChanges,
  Observations,
  recoveryOf,
  Remembered,
  RuleError,
  Stage,
} from 'reconciliation-health-engine';
import { OpenFinding, StoredReport } from '../../database/ScanResult';
import { NO_ENTITY } from '../../database/StoredSufferer';
import { Rows } from '../../database/rows/Rows';
import { StoredEntity } from '../../entities/StoredEntity';
import { Pacer, runPaced } from '../../util/createPacer';
import { describeError } from '../../util/describeError';
import { ClusterLinks } from '../hubs/ClusterLinks';
import { Division } from '../hubs/Round';
import { Followed, IncidentFollower } from '../incidents/IncidentFollower';
import { IncidentScan } from '../incidents/Sighting';
import { unreadKindsOf } from '../incidents/unreadKindsOf';
import { upgrade } from '../incidents/upgrade';
import { withIncident } from '../incidents/withIncident';
import { nextRetainedData } from '../retained/nextRetainedData';
import { RuntimeRecorder } from '../runtime/RuntimeRecorder';
import { Changes, ScanChanges } from '../store/ScanChanges';
import { ScanStore } from '../store/ScanStore';
import { EntityReports, Reported } from './EntityReports';
import { EnvironmentPlacer } from './EnvironmentPlacer';
import { Membership } from './Membership';
import { ModuleHost, ModuleRules } from './ModuleRules';
import { OpenFindings } from './OpenFindings';
import { ScanSettings } from './ScanSettings';

/** All that stays the same from round to round. */
export interface ScanParts {
  basis: LiveBasis;
  settings: ScanSettings;
  stored: ScanStore;
  remembered: Remembered;
  /** Its maps are tracked, and are brought up to date before each round. */
  observations: Omit<Observations, keyof Remembered>;
  links: ClusterLinks;
  runtime: RuntimeRecorder;
  rows: Rows;
  host: ModuleHost & Pick<IncidentScan, 'lastOutcomeOn' | 'openSufferersIn'>;
  warn(message: string): void;
}

export interface ScanRound {
  objects: readonly ObjectChanges[];
  entities: Changes<StoredEntity>;
  entitiesRevision: number;
  now: number;
  /** When the cluster last answered. */
  observedAt: number;
  /** A round on the schedule also redoes what cannot be followed: the rules of modules, and waits for operations. */
  isTick: boolean;
  pace: Pacer;
}

/**
 * Works out a cluster's next result from its last one and from what has changed. Its first round is given every object
 * and every entity. Each result is to be stored before the next round, and after a failure it is of no more use.
 */
export class LiveScan {
  readonly evaluation: LiveEvaluation;
  private readonly modules?: ModuleRules;
  private readonly membership: Membership;
  private readonly open: OpenFindings;
  private readonly reports: EntityReports;
  private readonly incidents: IncidentFollower;
  private readonly summing: Stage<'gaps' | 'retained' | 'reservations'>;
  private notChecked: NotChecked[] = [];

  constructor(private readonly parts: ScanParts) {
    const { basis, settings, stored, host } = parts;
    this.evaluation = new LiveEvaluation(basis, parts.remembered);
    const { stages } = this.evaluation;
    this.modules =
      settings.modules &&
      new ModuleRules(host, basis, settings.modules.checked);
    this.membership = new Membership(stages);
    this.open = new OpenFindings(this.evaluation, stored);
    this.reports = new EntityReports(stages, {
      ...parts,
      membership: this.membership,
      open: this.open,
    });
    this.incidents = new IncidentFollower(stages, stored.sufferers.values());
    this.summing = stages.add();
    for (const key of ['gaps', 'retained', 'reservations'] as const)
      this.summing.mark(key);
    parts.links.begin(stages, basis);
  }

  /** No later than the first time at which the clock alone changes something. */
  get dueAt(): number {
    return Math.min(
      this.evaluation.stages.dueAt,
      this.modules?.dueAt ?? Infinity,
    );
  }

  async run(round: ScanRound): Promise<
    ScanChanges &
      Pick<Followed, 'awaitsCluster'> & {
        lapsed?: LapsedReservation[];
        ruleErrors: RuleError[];
      }
  > {
    const { evaluation, membership, open, incidents } = this;
    const { basis, links, observations, runtime, settings, stored } =
      this.parts;
    const { now, isTick, pace } = round;
    await runPaced(evaluation.check(round.objects, now, observations), pace);
    const ofModules = await this.modules?.check(
      round.objects,
      evaluation.context,
      isTick,
    );
    const {
      view: whole,
      changedIds,
      end,
    } = await runPaced(evaluation.conclude(ofModules), pace);
    const options = {
      ...basis,
      now: new Date(now),
      observations: whole.context.observations,
    };
    const division = await links.divide(whole, {
      previous: stored,
      options,
      isTick,
    });
    const { view, continued } = division;

    const placer = new EnvironmentPlacer(view, settings.environments);
    await open.update(changedIds, division, pace);
    const reported = await this.reports.update(
      await membership.update(round.entities, division, pace),
      { view, placer, pace },
    );
    const annotated = await open.annotate(view, membership, placer, pace);
    for (const [id, sighting] of annotated)
      incidents.noteUnclaimed(id, sighting);
    const followed = await this.followIncidents(reported, division, round);

    const { entitiesRevision: searchedUpTo } = stored.status;
    const { retained, lapsed, ruleErrors } = this.sumUp(view, isTick);
    return {
      status: {
        observedAt: round.observedAt,
        notChecked: this.notChecked,
        entitiesRevision: round.entitiesRevision,
      },
      findings: this.placeFindings([...annotated.keys()], followed),
      reports: this.placeReports(reported, followed),
      retained,
      lapsed,
      ruleErrors,
      sufferers: followed.sufferers,
      awaitsCluster: followed.awaitsCluster,
      further: runtime.take(end()),
      facts: {
        openSufferersOf: entityRef =>
          entityRef === NO_ENTITY ? [] : incidents.openOf(entityRef),
        isSameSearch: entityRef =>
          (membership.entity(entityRef)?.revision ?? Infinity) <= searchedUpTo,
        isContinued: id => continued.has(id),
      },
    };
  }

  private async followIncidents(
    reported: ReadonlyMap<string, Reported>,
    { view, continued }: Division,
    round: ScanRound,
  ): Promise<Followed> {
    const { incidents, membership } = this;
    const { settings, stored, host, rows } = this.parts;
    const { cluster } = settings;
    for (const [entityRef, { stored: next, sightings }] of reported) {
      const entity = membership.entity(entityRef);
      incidents.noteEntity(
        entityRef,
        entity && {
          queryHash: entity.queryHash,
          revision: entity.revision,
          sightings,
          unreadKinds: unreadKindsOf(next?.report),
        },
      );
    }
    if (stored.status.predatesIncidents) {
      const holds = (entityRef: string, id: string) =>
        reported
          .get(entityRef)
          ?.stored?.report.findings.some(one => one.id === id) ?? false;
      incidents.adopt(
        await upgrade(stored, {
          cluster,
          rows,
          evaluation: view,
          claimantsOf: membership.claimantsOf,
          holds,
        }),
      );
    }
    return incidents.follow({
      ...round,
      cluster,
      settings,
      previous: stored,
      isContinued: id => continued.has(id),
      recoveryOf(suffering, since) {
        try {
          return recoveryOf(view, suffering, since);
        } catch (error) {
          return {
            state: 'unproven',
            why: `cannot be checked: ${describeError(error)}`,
          };
        }
      },
      lastOutcomeOn: sufferer => host.lastOutcomeOn(sufferer),
      openSufferersIn: clusters => host.openSufferersIn(clusters),
    });
  }

  private placeFindings(
    ids: readonly string[],
    { unclaimed }: Followed,
  ): Changes<OpenFinding> {
    return new Map(
      [...ids, ...unclaimed.keys()].map(id => {
        const open = this.open.get(id);
        return [
          id,
          open && {
            ...open,
            finding: withIncident(open.finding, unclaimed.get(id)),
          },
        ];
      }),
    );
  }

  private placeReports(
    reported: ReadonlyMap<string, Reported>,
    { entities }: Followed,
  ): Changes<StoredReport> {
    const reports = new Map(
      [...reported].map(([entityRef, { stored }]) => [entityRef, stored]),
    );
    for (const [entityRef, sufferers] of entities) {
      const stored = this.reports.withFindings(entityRef);
      if (!stored) continue;
      const findings = stored.report.findings.map(one =>
        withIncident(one, sufferers),
      );
      reports.set(entityRef, {
        ...stored,
        report: { ...stored.report, findings },
      });
    }
    for (const [entityRef, stored] of reports)
      this.reports.noteResult(entityRef, stored);
    return reports;
  }

  /** What is about the cluster as a whole. */
  private sumUp({ context }: EvaluationView, isTick: boolean) {
    const {
      evaluation,
      summing,
      parts: { stored, settings },
    } = this;
    const due = new Set(summing.take());
    if (due.has('gaps'))
      this.notChecked = summing.run('gaps', () => evaluation.notChecked());
    const next =
      due.has('retained') &&
      summing.run('retained', () => nextRetainedData(stored.retained, context));
    return {
      ruleErrors: due.has('gaps') ? evaluation.errors() : [],
      retained: new Map(
        next
          ? [...stored.retained.keys(), ...next.keys()].map(key => [
              key,
              next.get(key),
            ])
          : [],
      ),
      // One that could not be ended is tried again on the schedule.
      lapsed:
        settings.hasActions && (isTick || due.has('reservations'))
          ? summing.run('reservations', () => lapsedReservationsIn(context))
          : undefined,
    };
  }
}
