import type { Knex } from 'knex';
import {
  type ClusterObject,
  type EvaluateOptions,
  type Evaluation,
  type HubFinding,
  type HubTies,
  keyWithinCluster,
  type OtherCluster,
  type SharedObject,
  sharedPartOf,
  type Snapshot,
  takeOverFromHubs,
  withoutFindings,
} from 'reconciliation-health-engine';
import { runPaced } from '../../util/createPacer';
import type { Neighbour } from './Neighbours';
import type { Division, Round } from './Round';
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
  private shared = new Map<string, Map<string, SharedObject>>();
  /** When a cause in this cluster last explained each finding of a hub. */
  private readonly explainedAt = new Map<string, number>();

  constructor(private readonly db: Knex, private readonly cluster: string) {}

  get hasHubs(): boolean {
    return this.shared.size > 0;
  }

  /** Every other cluster, with what it shares with this one. */
  async takeIn(others: readonly Neighbour[]): Promise<OtherCluster[]> {
    const shared: SpokeSide['shared'] = new Map();
    const parts = [];
    for (const { identity, listing } of others) {
      const objects = await this.read(
        identity.name,
        listing?.spokes.get(this.cluster),
      );
      if (objects.length > 0)
        shared.set(
          identity.name,
          new Map(objects.map(one => [one.object.key, one])),
        );
      parts.push(sharedPartOf(identity, objects));
    }
    this.shared = shared;
    return parts;
  }

  async takeOver(
    whole: Evaluation,
    snapshot: Snapshot,
    options: EvaluateOptions,
    round: Round,
  ): Promise<Pick<Division, 'evaluation' | 'ties' | 'undecided'>> {
    const { evaluation, ties } = await runPaced(
      takeOverFromHubs(whole, snapshot, options, root =>
        this.handedOverOn(root),
      ),
      round.pace,
    );
    const undecided = this.stillHandedOver(ties, round);
    const early = this.tooEarly(ties, round, options.now.getTime());
    for (const id of early) ties.delete(id);
    return { evaluation: withoutFindings(evaluation, early), ties, undecided };
  }

  private async read(hub: string, digest?: string): Promise<SharedObject[]> {
    if (digest === undefined) {
      this.readers.delete(hub);
      return [];
    }
    const reader =
      this.readers.get(hub) ??
      new ShareReader(this.db, { hub, spoke: this.cluster });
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
      [...previous.findings].flatMap(([id, { ties: old }]) =>
        old?.causedIn && old.answersFor.some(one => unanswered.has(keyOf(one)))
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
    for (const { ties: old } of previous.findings.values())
      if (old && !old.causedIn)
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
