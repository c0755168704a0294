import { randomUUID } from 'node:crypto';
import { type Finding, refKey } from 'reconciliation-health-engine';
import {
  currentExplanationsOf,
  isProof,
  NO_ENTITY,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { append } from '../../util/append';
import { isAbout, sharesCore } from './assignSightings';
import { clamped } from './explain';
import type { EntitySightings, IncidentScan, Sighting } from './Sighting';

type Host = Pick<StoredSufferer, 'incidentId' | 'since'>;

/** Opens the sufferers of one scan, each in the incident that its cause has already, or in a new one. */
export class Opener {
  /** By finding id, and by the key of each object at the core. */
  private readonly open = new Map<string, StoredSufferer[]>();
  /** By the key of each object that their trouble is handed up to. */
  private readonly below = new Map<string, StoredSufferer[]>();
  private readonly resolved = new Map<string, StoredSufferer[]>();
  /** By finding id. */
  private readonly fresh = new Map<string, string>();
  private readonly onHubs = new Map<string, Promise<StoredSufferer[]>>();

  constructor(
    private readonly scan: IncidentScan,
    known: Iterable<StoredSufferer>,
  ) {
    for (const sufferer of known) {
      if (isProof(sufferer.end?.how))
        append(this.resolved, sufferer.entityRef, sufferer);
      if (sufferer.end) continue;
      this.noteObjectsOf(sufferer);
      // One that has waited long for proof is no home for that cause's next outage.
      for (const { id, lastSeenAt = scan.now } of currentExplanationsOf(
        sufferer,
      ))
        if (
          sufferer.recovery ||
          scan.now - lastSeenAt <= scan.settings.notifications.settleMs
        )
          append(this.open, id, sufferer);
      for (const { ref, isCore } of sufferer.suffering)
        if (!isCore) append(this.below, refKey(ref), sufferer);
    }
  }

  /**
   * Whoever has one of these objects too belongs in the same incident. Its new findings do not count yet: a node that
   * dies under a broken pod opens an incident of its own for everyone else.
   */
  noteObjectsOf(sufferer: StoredSufferer): void {
    for (const { ref, isCore } of sufferer.suffering)
      if (isCore) append(this.open, refKey(ref), sufferer);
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
    const [last] = (this.resolved.get(entityRef) ?? [])
      .filter(one => isAbout(one, sighting))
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
    const byFinding = this.open.get(finding.id) ?? [];
    const kin =
      byFinding.length > 0
        ? byFinding
        : suffering
            .flatMap(({ ref }) => this.open.get(refKey(ref)) ?? [])
            .filter(one => sharesCore(one, sighting));
    const rank = ({ explanations }: StoredSufferer) =>
      Number(explanations[0].id !== finding.id);
    return kin.sort((a, b) => rank(a) - rank(b) || a.since - b.since);
  }

  private unexplainedBelow({ suffering }: Sighting): StoredSufferer[] {
    return suffering
      .flatMap(
        ({ ref, isCore }) => (isCore && this.below.get(refKey(ref))) || [],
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
