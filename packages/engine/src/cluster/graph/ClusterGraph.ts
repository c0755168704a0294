import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import { GroupKind } from '../../model/Ref';
import type { Relation } from '../../model/Relation';
import type {
  ClusterIdentity,
  OtherCluster,
  Snapshot,
} from '../../model/Snapshot';
import { TrackedMap } from '../../model/tracking/TrackedMap';
import { compareText, reachable } from '../../model/util/collections';
import type { ClusterEvent } from '../kinds/core/Event';
import { Edges } from './Edges';
import { RuleContext } from './RuleContext';
import type { MatchedBy } from './destinations';
import { ObjectIndex } from './ObjectIndex';

/**
 * Where a GitOps object deploys to. `marks` means that no name matched, and only objects there that name it say so.
 * @public
 */
export interface Destination {
  graph: ClusterGraph;
  by: MatchedBy | 'marks';
}

/** What keeps a graph whose objects change up to date. */
export interface Upkeep {
  /** That of the round under way. */
  readonly context: RuleContext;
  /** Calls `visit` for each object of these kinds, and again whenever it or what `visit` has read changes. */
  follow(graph: ClusterGraph, task: UpkeepTask): void;
}

export interface UpkeepTask {
  /** For the error that names an object on which it fails. */
  name: string;
  kinds?: readonly GroupKind[];
  visit(object: ClusterObject): void;
  /** For an object that has gone, or on which `visit` has failed. */
  drop(object: ClusterObject): void;
  /** Set where results go by the object itself, so that a new version does not take their place. */
  dropsReplaced?: boolean;
}

/**
 * Who owns, manages, mounts, scales and depends on what. Each cluster in view has one. They share their edges, and
 * `manages` may lead from one into another, but a lookup by name stays within the cluster that is asked.
 * @public
 */
export class ClusterGraph extends ObjectIndex {
  readonly identity?: ClusterIdentity;
  readonly whyNoActions?: string;
  /** @internal */
  readonly edges: Edges;
  /** @internal */
  readonly upkeep?: Upkeep;
  private readonly peers: ClusterGraph[];
  private readonly destinations:
    | TrackedMap<ClusterObject, Destination>
    | Map<ClusterObject, Destination | undefined>;

  /** @param gitOpsNamespaces - Where Argo CD and Flux are trusted to run. */
  constructor(
    snapshot: Snapshot & Pick<OtherCluster, 'whyNoActions'>,
    gitOpsNamespaces: readonly string[],
    first?: ClusterGraph,
  );
  /** @internal */
  constructor(
    snapshot: Snapshot,
    gitOpsNamespaces: readonly string[],
    first: undefined,
    upkeep: Upkeep,
  );
  constructor(
    snapshot: Snapshot & Pick<OtherCluster, 'whyNoActions'>,
    readonly gitOpsNamespaces: readonly string[],
    first?: ClusterGraph,
    upkeep = first?.upkeep,
  ) {
    super(snapshot, first && snapshot.identity?.name, upkeep !== undefined);
    this.identity = snapshot.identity;
    this.whyNoActions = snapshot.whyNoActions;
    this.upkeep = upkeep;
    this.edges =
      first?.edges ??
      new Edges((a, b) => this.compare(a, b) < 0, upkeep !== undefined);
    this.destinations = upkeep
      ? new TrackedMap((a, b) => a.graph === b.graph && a.by === b.by)
      : new Map();
    this.peers = first?.peers ?? [];
    this.peers.push(this);
  }

  /** Every cluster in view, the snapshot's own first. */
  get clusters(): readonly ClusterGraph[] {
    return this.peers;
  }

  /** The graph of the cluster that something is in. One that is not in view is empty, and nothing in it was read. */
  of({ cluster }: Pick<Ref, 'cluster'>): ClusterGraph {
    const [first] = this.peers;
    if (!cluster || cluster === first.identity?.name) return first;
    return (
      this.peers.find(peer => peer.cluster === cluster) ??
      new ClusterGraph(
        { objects: [], coverage: [], identity: { name: cluster } },
        this.gitOpsNamespaces,
        first,
      )
    );
  }

  /** A name in this cluster, as a ref that means the same to the graph of any cluster. */
  refTo<T extends Ref>(name: T): T {
    return { ...name, cluster: this.cluster ?? '' };
  }

  /** A ref that does not say its cluster means this one. */
  override find(ref: Ref): ClusterObject | undefined {
    const graph = this.meantBy(ref);
    return graph === this ? super.find(ref) : graph.find(ref);
  }

  override isAbsent(ref: Ref): boolean {
    const graph = this.meantBy(ref);
    return graph === this ? super.isAbsent(ref) : graph.isAbsent(ref);
  }

  override eventsOf(object: ClusterObject): ClusterEvent[] {
    const graph = this.of(object);
    return graph === this ? super.eventsOf(object) : graph.eventsOf(object);
  }

  private meantBy(ref: Ref): ClusterGraph {
    // An object of the snapshot's own cluster does not say so either.
    return ref.cluster === undefined && !('key' in ref) ? this : this.of(ref);
  }

  /** @internal */
  setDestination(root: ClusterObject, destination?: Destination): void {
    if (this.destinations instanceof Map)
      this.destinations.set(root, destination);
    else this.destinations.put(root, destination);
  }

  /** For an Application or a Flux object: the cluster that it deploys to, and how that is known. */
  linkOf(root: ClusterObject): Destination | undefined {
    return this.of(root).destinations.get(root);
  }

  /** The graph of the cluster that a GitOps object deploys to, if that is in view. */
  destinationOf(root: ClusterObject): ClusterGraph | undefined {
    return this.linkOf(root)?.graph;
  }

  /**
   * The order in which objects are looked at: cluster by cluster, and by key.
   * @internal
   */
  compare(a: ClusterObject, b: ClusterObject): number {
    return a.cluster === b.cluster
      ? compareText(a.key, b.key)
      : this.peers.indexOf(this.of(a)) - this.peers.indexOf(this.of(b));
  }

  /** What this object owns, manages, mounts and so on. */
  targetsOf(object: ClusterObject, ...relations: Relation[]): ClusterObject[] {
    return this.edges.outgoing.follow(object, relations);
  }

  /** What owns, manages or mounts this object, and so on. */
  sourcesOf(object: ClusterObject, ...relations: Relation[]): ClusterObject[] {
    return this.edges.incoming.follow(object, relations);
  }

  /** All that it owns or manages, at any depth. */
  descendantsOf(object: ClusterObject): ClusterObject[] {
    return [
      ...reachable([object], parent =>
        this.targetsOf(parent, 'owns', 'manages'),
      ),
    ].slice(1);
  }

  /** Its owners and theirs, nearest first. */
  ownersOf(object: ClusterObject): ClusterObject[] {
    return [
      ...reachable([object], child => this.sourcesOf(child, 'owns')),
    ].slice(1);
  }
}
