import {
  hasCome,
  isPast,
  Knots,
  refKey,
  severitiesWorstFirst,
  Stage,
  Stages,
  TrackedMap,
} from 'reconciliation-health-engine';
import { isStale } from '../../clusters/isStale';
import {
  isExplained,
  NO_ENTITY,
  StoredSufferer,
} from '../../database/StoredSufferer';
import { Pacer } from '../../util/createPacer';
import { EntitySightings, IncidentScan, Sighting } from './Sighting';
import { byAge, SuffererIndex } from './SuffererIndex';
import { stemsOf } from './assignSightings';
import { Case, nextSufferers } from './nextSufferers';
import { FLAP_MEMORY_MS } from './settlingOf';

/** What a round gives the follower. The rest of an `IncidentScan` is its own. */
export type IncidentRound = Omit<
  IncidentScan,
  'entities' | 'holdersOf' | 'isPast'
> & {
  /** Everything that waits for proof is looked at again, since an operation may have ended. */
  isTick: boolean;
  pace: Pacer;
};

export interface Followed {
  /** Those that differ from what is stored. */
  sufferers: StoredSufferer[];
  /** The entities, and the findings of no entity, that have been looked at. Each has the open sufferers that may be its own. */
  entities: Map<string, StoredSufferer[]>;
  unclaimed: Map<string, StoredSufferer[]>;
  /** An incident would end now, had the cluster been heard from since. */
  awaitsCluster: boolean;
}

// No entity ref has a space.
const FINDING = 'finding ';
const SUFFERER = 'sufferer ';

/** Carries a cluster's incidents from round to round, and looks only at those that a change can reach. */
export class IncidentFollower {
  private readonly known = new SuffererIndex();
  private readonly entities = new Map<
    string,
    Omit<EntitySightings, 'isFirstSearch'> & { revision: number }
  >();
  private readonly unclaimed = new Map<string, Sighting>();
  /** Ties the findings and the sufferers of no entity together, which may be thousands. */
  private readonly kinship = new Knots<string>();
  /** Each entity, and each finding of none, under the keys of the objects that it holds up. */
  private readonly holding = new Knots<string>();
  private readonly holders = new TrackedMap<string, string[]>();
  private readonly changed = {
    entities: new Set<string>(),
    kin: new Set<string>(),
    held: new Set<string>(),
  };
  private readonly unsaved = new Set<string>();
  /** By the sufferer's id. */
  private readonly stage: Stage<string>;

  constructor(stages: Stages, sufferers: Iterable<StoredSufferer>) {
    this.stage = stages.add();
    for (const sufferer of sufferers) this.know(sufferer, true);
  }

  /** For sufferers that are not stored yet. */
  adopt(sufferers: Iterable<StoredSufferer>): void {
    for (const sufferer of sufferers) {
      this.know(sufferer, true);
      this.unsaved.add(sufferer.id);
    }
  }

  openOf(entityRef: string): StoredSufferer[] {
    return this.known.openOf(entityRef);
  }

  /** Without `seen`, the entity has left. */
  noteEntity(
    entityRef: string,
    seen?: Pick<EntitySightings, 'queryHash' | 'unreadKinds' | 'sightings'> & {
      revision: number;
    },
  ): void {
    if (seen) this.entities.set(entityRef, { ...seen, entityRef });
    else this.entities.delete(entityRef);
    this.changed.entities.add(entityRef);
    this.hold(entityRef, seen?.sightings ?? []);
  }

  /** Without a sighting, the finding has gone, needs no attention, or is an entity's. */
  noteUnclaimed(id: string, sighting?: Sighting): void {
    if (!sighting && !this.unclaimed.delete(id)) return;
    if (sighting) this.unclaimed.set(id, sighting);
    const item = FINDING + id;
    const names = sighting
      ? [
          id,
          ...sighting.answersFor.map(one => one.id),
          ...sighting.suffering.flatMap(stemsOf),
        ]
      : [];
    for (const name of [...this.kinship.namesOf(item), ...names])
      this.changed.kin.add(name);
    this.kinship.put(item, names);
    this.hold(item, sighting ? [sighting] : []);
  }

  async follow(round: IncidentRound): Promise<Followed> {
    const { now, pace } = round;
    this.markDue(round);
    const entities = {
      get: (entityRef: string) => this.sightingsOf(entityRef, round),
    };
    const scan: IncidentScan = {
      ...round,
      entities,
      holdersOf: key => this.holders.get(key) ?? [],
      isPast: time => isPast(time, now),
    };
    const entityRefs = [...this.changed.entities];
    const cases = this.takeCases(round);
    const { sufferers, homeless } = await nextSufferers(cases, {
      scan,
      known: this.known,
      pace,
      scanFor: ({ id }) => this.scanFor(id, scan),
    });

    let awaitsCluster = false;
    for (const sufferer of sufferers) {
      const { id, recovery } = sufferer;
      const isNews =
        JSON.stringify(sufferer) !== JSON.stringify(this.known.get(id));
      if (isNews) this.unsaved.add(id);
      const isOver =
        recovery &&
        this.stage.resume(id, () => hasCome(recovery.resolvesAt, now));
      awaitsCluster ||= Boolean(isOver);
      // What has just changed may lead on to more.
      if (isNews || isOver) this.know(sufferer, false);
    }
    for (const { finding } of homeless) this.changed.kin.add(finding.id);
    const unsaved = [...this.unsaved].flatMap(id => this.known.get(id) ?? []);
    this.unsaved.clear();
    const unclaimed = cases
      .filter(({ entityRef }) => entityRef === NO_ENTITY)
      .flatMap(({ sightings }) => sightings);
    return {
      sufferers: unsaved,
      awaitsCluster,
      entities: new Map(
        entityRefs.map(entityRef => [entityRef, this.openOf(entityRef)]),
      ),
      unclaimed: new Map(
        unclaimed.map(one => [
          one.finding.id,
          this.known
            .near(one)
            .filter(({ end, entityRef }) => !end && entityRef === NO_ENTITY)
            .sort(byAge),
        ]),
      ),
    };
  }

  private know(sufferer: StoredSufferer, isDueNow: boolean): void {
    const { id, end, entityRef, explanations, suffering } = sufferer;
    this.known.put(sufferer);
    if (entityRef === NO_ENTITY)
      this.kinship.put(
        SUFFERER + id,
        end
          ? []
          : [...explanations.map(one => one.id), ...suffering.flatMap(stemsOf)],
      );
    if (end) this.stage.forget(id);
    else if (isDueNow) this.stage.mark(id);
    else this.stage.markForNextRound(id);
  }

  private hold(holder: string, sightings: readonly Sighting[]): void {
    const keys = sightings
      .flatMap(({ suffering }) => suffering)
      .flatMap(({ ref, isCore, isMember }) =>
        isCore || isMember ? refKey(ref) : [],
      );
    for (const key of [...this.holding.namesOf(holder), ...keys])
      this.changed.held.add(key);
    this.holding.put(holder, keys);
  }

  /** Works out which entities, and which findings of none, are to be looked at. */
  private markDue({ isTick, now, previous, settings }: IncidentRound): void {
    const { entities, kin, held } = this.changed;
    for (const key of held) {
      const holders = new Set(
        [...this.holding.at(key)].map(holder =>
          holder.startsWith(FINDING) ? NO_ENTITY : holder,
        ),
      );
      this.holders.put(key, holders.size > 0 ? [...holders].sort() : undefined);
    }
    held.clear();
    // A recovery that nobody has watched begins again.
    if (isTick || isStale(previous.status, now, settings.staleAfterMs))
      for (const sufferer of this.known.all()) {
        if (sufferer.end && now - sufferer.end.at >= FLAP_MEMORY_MS)
          this.known.delete(sufferer.id);
        else if (!sufferer.end && !isExplained(sufferer))
          this.stage.mark(sufferer.id);
      }
    for (const id of this.stage.take()) {
      const entityRef = this.known.get(id)?.entityRef;
      if (entityRef) entities.add(entityRef);
      else
        for (const name of this.kinship.namesOf(SUFFERER + id)) kin.add(name);
    }
  }

  private takeCases(round: IncidentRound): Case[] {
    const { entities, kin } = this.changed;
    const cases = [...entities].map(
      (entityRef): Case => ({
        ...(this.sightingsOf(entityRef, round) ?? {
          entityRef,
          isFirstSearch: false,
          unreadKinds: [],
          sightings: [],
        }),
        open: this.openOf(entityRef),
      }),
    );
    entities.clear();
    for (const name of kin) {
      const items = [...this.kinship.around([name])];
      for (const done of [
        name,
        ...items.flatMap(item => this.kinship.namesOf(item)),
      ])
        kin.delete(done);
      const idsOf = (prefix: string) =>
        items
          .filter(item => item.startsWith(prefix))
          .map(item => item.slice(prefix.length));
      const rank = ({ finding }: Sighting) =>
        severitiesWorstFirst.indexOf(finding.severity);
      cases.push({
        ...noEntity(round),
        sightings: idsOf(FINDING)
          .sort()
          .flatMap(id => this.unclaimed.get(id) ?? [])
          .sort((a, b) => rank(a) - rank(b)),
        open: idsOf(SUFFERER)
          .flatMap(id => this.known.get(id) ?? [])
          .sort(byAge),
      });
    }
    return cases;
  }

  private sightingsOf(
    entityRef: string,
    round: IncidentRound,
  ): EntitySightings | undefined {
    if (entityRef === NO_ENTITY) return noEntity(round);
    const seen = this.entities.get(entityRef);
    return (
      seen && {
        ...seen,
        isFirstSearch: seen.revision > round.previous.status.entitiesRevision,
      }
    );
  }

  /** Notes all that is read for one sufferer, across the waits in between. */
  private scanFor(id: string, scan: IncidentScan): IncidentScan {
    const { stage } = this;
    stage.forget(id);
    return {
      ...scan,
      recoveryOf: (suffering, since) =>
        stage.resume(id, () => scan.recoveryOf(suffering, since)),
      holdersOf: key => stage.resume(id, () => scan.holdersOf(key)),
      isContinued: findingId =>
        stage.resume(id, () => scan.isContinued(findingId)),
      isPast: time => stage.resume(id, () => scan.isPast(time)),
    };
  }
}

function noEntity({ previous }: IncidentRound): EntitySightings {
  return {
    entityRef: NO_ENTITY,
    isFirstSearch: previous.status.observedAt === undefined,
    unreadKinds: [],
    sightings: [],
  };
}
