import {
  ClusterIdentity,
  EvaluationView,
  HubTies,
  LiveBasis,
  ObjectChanges,
  Observations,
  Stage,
  Stages,
  TrackedMap,
  unprovenZombiesIn,
  withoutFindings,
} from 'reconciliation-health-engine';
import { HubSide } from './HubSide';
import { Neighbour } from './Neighbour';
import { Division, flagged, Round } from './Round';
import { SpokeSide } from './SpokeSide';
import { otherRootsOf } from './otherRootsOf';

const PARENT_OUT_OF_SIGHT =
  'A cluster that may hold its parent cannot be read.';

type OtherRoots = NonNullable<Observations['otherRoots']>;

/** Joins one cluster's scans to those of its hubs and spokes, through the database. */
export class ClusterLinks {
  /** Whoever reads it is redone when it changes. */
  readonly otherRoots: OtherRoots;
  private readonly asHub: HubSide;
  private readonly asSpoke: SpokeSide;
  private readonly roots = new TrackedMap<'current', OtherRoots>(Object.is);
  private readonly leftToSpokes = new TrackedMap<string, true>();
  private readonly leftToHubs = new TrackedMap<string, true>();
  private readonly ties = new TrackedMap<string, HubTies>();
  private readonly continued = new TrackedMap<string, true>();
  private readonly undecided = new TrackedMap<string, string>();
  private doubting?: Stage<'zombies'>;
  private unprovenZombies: string[] = [];
  private neighbours: readonly Neighbour[] = [];
  /** Those that the round under way goes by. */
  private others: readonly Neighbour[] = [];
  private identity?: ClusterIdentity;
  private signature?: string;
  private rootsSignature?: string;

  constructor(
    private readonly options: ConstructorParameters<typeof HubSide>[0],
  ) {
    this.asHub = new HubSide(options);
    this.asSpoke = new SpokeSide(options.rows, options.cluster);
    const current = () => this.roots.get('current') ?? otherRootsOf([]);
    this.otherRoots = {
      get unreadKinds() {
        return current().unreadKinds;
      },
      isUnplaced: (kind, name) => current().isUnplaced(kind, name),
    };
  }

  /** Says whether another cluster has changed in a way that this one's scan depends on. */
  noteNeighbours(neighbours: readonly Neighbour[]): boolean {
    this.neighbours = neighbours;
    const { own, others } = this.sides();
    const signature = JSON.stringify([
      own?.identity,
      rootsSignatureOf(others),
      others.map(({ identity, isStale, listing }) => {
        const share = listing?.spokes.get(this.options.cluster);
        const isLinked = share || own?.listing?.spokes.has(identity.name);
        return [identity, share, isLinked && isStale];
      }),
    ]);
    const isNews = signature !== this.signature;
    this.signature = signature;
    return isNews;
  }

  /** Comes before each round. */
  async refresh(): Promise<void> {
    const { own, others } = this.sides();
    const signature = rootsSignatureOf(others);
    if (signature !== this.rootsSignature)
      this.roots.put('current', otherRootsOf(others));
    this.rootsSignature = signature;
    this.identity = own?.identity;
    this.others = others;
    await this.asSpoke.takeIn(others);
  }

  /** The clusters in view, and what has changed since the last call of the objects that they share. */
  take(): Pick<LiveBasis, 'identity' | 'others'> & {
    changes: ObjectChanges[];
  } {
    return {
      identity: this.identity ?? { name: this.options.cluster },
      others: this.others.map(({ identity }) => identity),
      changes: this.asSpoke.takeChanges(),
    };
  }

  sharedObjects(): ObjectChanges[] {
    return this.asSpoke.objects();
  }

  /** For a new evaluation. */
  begin(stages: Stages, { others }: LiveBasis): void {
    this.asHub.begin(stages, others);
    this.asSpoke.begin(stages);
    this.doubting = stages.add();
    this.doubting.mark('zombies');
  }

  async divide(
    whole: EvaluationView,
    given: Omit<Round, 'others'>,
  ): Promise<Division> {
    const round = { ...given, others: this.others };
    const { left, answered } = await this.asHub.handOver(whole, round);
    this.leftToSpokes.replace(flagged(left));
    const kept = withoutFindings(whole, this.leftToSpokes);
    const taken = this.asSpoke.takeOver(kept, round);
    const replaced = [...taken.ties.values()]
      .flatMap(({ answersFor }) => answersFor)
      .filter(({ cluster }) => cluster === this.options.cluster);
    for (const key of this.doubting?.take() ?? [])
      this.unprovenZombies =
        this.doubting?.run(key, () => unprovenZombiesIn(whole.context)) ?? [];
    this.leftToHubs.replace(flagged(taken.left));
    this.ties.replace(taken.ties);
    this.continued.replace(
      flagged([...answered, ...replaced.map(({ id }) => id)]),
    );
    this.undecided.replace(
      new Map([
        ...taken.undecided,
        ...this.unprovenZombies.map(id => [id, PARENT_OUT_OF_SIGHT] as const),
      ]),
    );
    const { ties, continued, undecided } = this;
    return {
      view: withoutFindings(kept, this.leftToHubs),
      ties,
      continued,
      undecided,
      isLinked: this.asHub.hasSpokes || this.asSpoke.hasHubs,
    };
  }

  /** Returns whether the other clusters' scans have anything new to read. */
  save(): Promise<boolean> {
    return this.asHub.save();
  }

  private sides() {
    const own = this.neighbours.find(
      ({ identity }) => identity.name === this.options.cluster,
    );
    return { own, others: this.neighbours.filter(one => one !== own) };
  }
}

function rootsSignatureOf(others: readonly Neighbour[]): string {
  return JSON.stringify([
    otherRootsOf(others).unreadKinds,
    others.flatMap(({ listing }) =>
      listing?.unplaced.size ? listing.unplacedDigest : [],
    ),
  ]);
}
