import { randomUUID } from 'node:crypto';
import { type Finding, refKey } from 'reconciliation-health-engine';
import {
  currentExplanationsOf,
  isProof,
  NO_ENTITY,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { append } from '../../util/append';
import { byAge, SuffererIndex } from './SuffererIndex';
import { isAbout, sharesCore } from './assignSightings';
import { clamped } from './explain';
import type { EntitySightings, IncidentScan, Sighting } from './Sighting';
import { FLAP_MEMORY_MS } from './settlingOf';

type Host = Pick<StoredSufferer, 'incidentId' | 'since'>;

/** Opens the sufferers of one scan, each in the incident that its cause has already, or in a new one. */
export class Opener {
  /** By the key of each object at the core, of the sufferers that this scan has explained. */
  private readonly explained = new Map<string, StoredSufferer[]>();
  /** By finding id. */
  private readonly fresh = new Map<string, string>();
  private readonly onHubs = new Map<string, Promise<StoredSufferer[]>>();

  /** @param known - The sufferers as the last scan left them. */
  constructor(
    private readonly scan: IncidentScan,
    private readonly known: SuffererIndex,
  ) {}

  /**
   * Whoever has one of these objects too belongs in the same incident. Its new findings do not count yet: a node that
   * dies under a broken pod opens an incident of its own for everyone else.
   */
  noteObjectsOf(sufferer: StoredSufferer): void {
    for (const { ref, isCore } of sufferer.suffering)
      if (isCore) append(this.explained, refKey(ref), sufferer);
  }

  /** Nothing where an entity's trouble shows for a moment only on what no entity claims, as in a reinstall or between two pods. */
  async openFor(
    sighting: Sighting,
    entity: EntitySightings,
  ): Promise<StoredSufferer | undefined> {
    const { cluster, now } = this.scan;
    const { finding, suffering } = sighting;
    const { entityRef } = entity;
    const kin = this.kinOf(sighting);
    if (
      entityRef === NO_ENTITY &&
      [...kin, ...this.unexplainedBelow(sighting)].some(
        one => one.entityRef !== NO_ENTITY && !this.hasLeft(one),
      )
    )
      return undefined;
    const host: Host | undefined = kin[0] ?? (await this.hostOnHub(sighting));
    const incidentId =
      host?.incidentId ?? this.fresh.get(finding.id) ?? randomUUID();
    if (!host) this.fresh.set(finding.id, incidentId);
    const [last] = this.known
      .near(sighting)
      .filter(
        one =>
          one.entityRef === entityRef &&
          one.end &&
          isProof(one.end.how) &&
          now - one.end.at < FLAP_MEMORY_MS &&
          isAbout(one, sighting),
      )
      .sort((a, b) => b.openedAt - a.openedAt);
    // Neither an incident's start nor the end of the one before it moves.
    const floor = Math.max(host?.since ?? 0, last?.end?.at ?? 0);
    const since = Date.parse(clamped(finding.since, floor, now) ?? '') || now;
    return {
      id: randomUUID(),
      incidentId,
      entityRef,
      cluster,
      foundBy: this.foundBy(finding, entity),
      since,
      openedAt: now,
      returns: last ? last.returns + 1 : 0,
      suffering,
      targets: [],
      namespaces: [],
      explanations: [],
      seenWithout: entity.unreadKinds,
    };
  }

  /** The best first: those that this very finding opened, then the oldest. */
  private kinOf(sighting: Sighting): StoredSufferer[] {
    const { finding, suffering } = sighting;
    const { now, settings } = this.scan;
    const open = this.known.near(sighting).filter(({ end }) => !end);
    // One that has waited long for proof is no home for that cause's next outage.
    const byFinding = open.filter(one =>
      currentExplanationsOf(one).some(
        ({ id, lastSeenAt = now }) =>
          id === finding.id &&
          (one.recovery || now - lastSeenAt <= settings.notifications.settleMs),
      ),
    );
    const kin =
      byFinding.length > 0
        ? byFinding
        : [
            ...open,
            ...suffering.flatMap(
              ({ ref }) => this.explained.get(refKey(ref)) ?? [],
            ),
          ].filter(one => sharesCore(one, sighting));
    const rank = ({ explanations }: StoredSufferer) =>
      Number(explanations[0].id !== finding.id);
    return kin.sort((a, b) => rank(a) - rank(b) || byAge(a, b));
  }

  /** The open sufferers whose trouble is handed up to an object at its core. */
  private unexplainedBelow(sighting: Sighting): StoredSufferer[] {
    const core = sighting.suffering
      .filter(({ isCore }) => isCore)
      .map(({ ref }) => refKey(ref));
    return this.known
      .near(sighting)
      .filter(
        ({ end, suffering }) =>
          !end &&
          suffering.some(
            ({ ref, isCore }) => !isCore && core.includes(refKey(ref)),
          ),
      )
      .filter(
        one =>
          !this.scan.entities
            .get(one.entityRef)
            ?.sightings.some(seen => isAbout(one, seen)),
      );
  }

  private hasLeft({ entityRef, queryHash }: StoredSufferer): boolean {
    return this.scan.entities.get(entityRef)?.queryHash !== queryHash;
  }

  private async hostOnHub(sighting: Sighting): Promise<Host | undefined> {
    const hubs = [
      ...sighting.answersFor,
      ...sighting.suffering.map(({ ref }) => ref),
    ];
    for (const hub of new Set(hubs.flatMap(({ cluster }) => cluster ?? []))) {
      if (hub === this.scan.cluster) continue;
      const open = this.onHubs.get(hub) ?? this.scan.openSufferersIn([hub]);
      this.onHubs.set(hub, open);
      const suffering = sighting.suffering.flatMap(
        ({ ref: { cluster, ...ref }, ...rest }) =>
          cluster === hub ? { ...rest, ref } : [],
      );
      const ids = sighting.answersFor
        .filter(({ cluster }) => cluster === hub)
        .map(({ id }) => id);
      const host = (await open).find(
        one =>
          sharesCore(one, { suffering }) ||
          one.explanations.some(({ id }) => ids.includes(id)),
      );
      if (host) return host;
    }
    return undefined;
  }

  /** After an upgrade, newer rules see trouble that the earlier version lived with. */
  private foundBy(
    { since }: Finding,
    entity: EntitySightings,
  ): StoredSufferer['foundBy'] {
    const { predatesIncidents, observedAt = 0 } = this.scan.previous.status;
    if (predatesIncidents && !(Date.parse(since ?? '') > observedAt))
      return 'upgrade';
    return entity.isFirstSearch ? 'first-scan' : undefined;
  }
}
