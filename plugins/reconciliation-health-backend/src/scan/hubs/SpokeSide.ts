import {
  EvaluationView,
  keyWithinCluster,
  ObjectChanges,
  sharedPartOf,
  Stage,
  Stages,
  takeOverFromHubs,
  type ClusterObject,
  type HubFinding,
  type HubTies,
  type SharedObject,
} from 'reconciliation-health-engine';
import { Rows } from '../../database/rows/Rows';
import type { Neighbour } from './Neighbour';
import type { Round } from './Round';
import { ShareReader } from './ShareReader';

/** How long a hub's controller, and then its scan, may take to notice that the members have recovered. */
const CATCH_UP_MS = 60_000;

function keyOf({ cluster, id }: HubFinding): string {
  return JSON.stringify([cluster, id]);
}

/** A scan's part as a spoke: it takes in its hubs' roots, and reports their findings. */
export class SpokeSide {
  private readonly readers = new Map<string, ShareReader>();
  /** By hub, then by the object's key. */
  private readonly shared = new Map<string, Map<string, SharedObject>>();
  /** When a cause in this cluster last explained each finding of a hub. */
  private readonly explainedAt = new Map<string, number>();
  private readonly changes = new Map<
    string,
    Map<string, ClusterObject | undefined>
  >();
  private taking?: Stage<'hubs'>;
  private taken = {
    dropped: new Set<string>(),
    ties: new Map<string, HubTies>(),
  };

  constructor(private readonly rows: Rows, private readonly cluster: string) {}

  get hasHubs(): boolean {
    return this.shared.size > 0;
  }

  /** For a new evaluation. */
  begin(stages: Stages): void {
    this.taking = stages.add();
    this.taking.mark('hubs');
  }

  /** All that the hubs share with this cluster. */
  objects(): ObjectChanges[] {
    return [...this.shared].map(([cluster, shared]) => ({
      cluster,
      objects: new Map([...shared].map(([key, { object }]) => [key, object])),
    }));
  }

  /** What has changed of that since the last call. */
  takeChanges(): ObjectChanges[] {
    const changes = [...this.changes].map(([cluster, objects]) => ({
      cluster,
      objects,
    }));
    this.changes.clear();
    return changes;
  }

  async takeIn(others: readonly Neighbour[]): Promise<void> {
    const digests = new Map(
      others.flatMap(({ identity, listing }) => {
        const digest = listing?.spokes.get(this.cluster);
        return digest === undefined ? [] : [[identity.name, digest] as const];
      }),
    );

    for (const hub of new Set([...this.readers.keys(), ...digests.keys()])) {
      const digest = digests.get(hub);
      if (digest !== undefined && this.readers.get(hub)?.isAt(digest)) continue;
      const last = this.shared.get(hub);
      const next = new Map(
        (await this.read(hub, digest)).map(one => [one.object.key, one]),
      );
      if (next.size > 0) this.shared.set(hub, next);
      else this.shared.delete(hub);
      const keys = [...(last?.keys() ?? []), ...next.keys()].filter(
        key => last?.get(key) !== next.get(key),
      );
      const changes =
        this.changes.get(hub) ?? new Map<string, ClusterObject | undefined>();
      for (const key of keys) changes.set(key, next.get(key)?.object);
      this.changes.set(hub, changes);
      this.taking?.mark('hubs');
    }
  }

  /** `left` has the ids of the findings that are not this cluster's to report, or not yet. */
  takeOver(
    view: EvaluationView,
    round: Round,
  ): {
    left: string[];
    ties: Map<string, HubTies>;
    undecided: Map<string, string>;
  } {
    const { others, options } = round;
    for (const key of this.taking?.take() ?? []) {
      const hubs = others.map(({ identity }) =>
        sharedPartOf(identity, [
          ...(this.shared.get(identity.name)?.values() ?? []),
        ]),
      );
      this.taking?.run(key, () => {
        this.taken = takeOverFromHubs(view, hubs, options, root =>
          this.handedOverOn(root),
        );
      });
    }
    const ties = new Map(this.taken.ties);
    const undecided = this.stillHandedOver(ties, round);
    const early = this.tooEarly(ties, round, options.now.getTime());
    for (const id of early) ties.delete(id);
    return { left: [...this.taken.dropped, ...early], ties, undecided };
  }

  private async read(hub: string, digest?: string): Promise<SharedObject[]> {
    if (digest === undefined) {
      this.readers.delete(hub);
      return [];
    }
    const reader =
      this.readers.get(hub) ??
      new ShareReader(this.rows, { hub, spoke: this.cluster });
    this.readers.set(hub, reader);
    return reader.read(digest);
  }

  private handedOverOn(root: ClusterObject): string[] {
    const objects = this.shared.get(root.cluster ?? '');
    return objects?.get(keyWithinCluster(root))?.findingIds ?? [];
  }

  /** A hub can remember a failure that its root no longer shows, as during a retry. */
  private stillHandedOver(
    ties: ReadonlyMap<string, HubTies>,
    { previous }: Round,
  ): Map<string, string> {
    if (previous.ties.size === 0) return new Map();
    const unanswered = new Set(
      [...this.shared].flatMap(([cluster, objects]) =>
        [...objects.values()]
          .flatMap(({ findingIds }) => findingIds)
          .map(id => keyOf({ cluster, id })),
      ),
    );
    for (const { answersFor } of ties.values())
      for (const answer of answersFor) unanswered.delete(keyOf(answer));
    return new Map(
      [...previous.ties].flatMap(([id, old]) =>
        old.causedIn && old.answersFor.some(one => unanswered.has(keyOf(one)))
          ? [[id, `Cluster \`${old.causedIn}\` still reports it.`]]
          : [],
      ),
    );
  }

  /** The new findings that rest on a stale hub's word, or on a complaint whose cause has only just been fixed. */
  private tooEarly(
    ties: ReadonlyMap<string, HubTies>,
    { others, previous }: Round,
    now: number,
  ): Set<string> {
    for (const [key, time] of this.explainedAt)
      if (now - time >= CATCH_UP_MS) this.explainedAt.delete(key);
    for (const old of previous.ties.values())
      if (!old.causedIn)
        for (const one of old.answersFor) this.explainedAt.set(keyOf(one), now);

    const stale = others.filter(one => one.isStale);
    return new Set(
      [...ties].flatMap(([id, { causedIn, answersFor }]) =>
        causedIn &&
        !previous.findings.has(id) &&
        (stale.some(({ identity }) => identity.name === causedIn) ||
          answersFor.every(one => this.explainedAt.has(keyOf(one))))
          ? [id]
          : [],
      ),
    );
  }
}
