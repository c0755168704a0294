import type { ClusterObject } from '../../model/ClusterObject';
import type { Ref } from '../../model/Ref';
import type { Relation } from '../../model/Relation';
import type {
  ClusterIdentity,
  OtherCluster,
  Snapshot,
} from '../../model/Snapshot';
import { append, reachable, unique } from '../../model/util/collections';
import type { ClusterEvent } from '../kinds/core/Event';
import type { MatchedBy } from './destinations';
import { ObjectIndex } from './ObjectIndex';

type Edges = Map<ClusterObject, { relation: Relation; other: ClusterObject }[]>;

function follow(
  edges: Edges,
  object: ClusterObject,
  relations: Relation[],
): ClusterObject[] {
  const others: ClusterObject[] = [];
  for (const { relation, other } of edges.get(object) ?? [])
    if (relations.includes(relation)) others.push(other);
  return others.length > 1 ? unique(others) : others;
}

/**
 * Where a GitOps object deploys to. `marks` means that no name matched, and only objects there that name it say so.
 * @public
 */
export interface Destination {
  graph: ClusterGraph;
  by: MatchedBy | 'marks';
}

/**
 * Who owns, manages, mounts, scales and depends on what. Each cluster in view has one. They share their edges, and
 * `manages` may lead from one into another, but a lookup by name stays within the cluster that is asked.
 * @public
 */
export class ClusterGraph extends ObjectIndex {
  readonly identity?: ClusterIdentity;
  readonly whyNoActions?: string;
  private readonly outgoing: Edges;
  private readonly incoming: Edges;
  private readonly peers: ClusterGraph[];
  private readonly destinations = new Map<ClusterObject, Destination>();

  /** @param gitOpsNamespaces - Where Argo CD and Flux are trusted to run. */
  constructor(
    snapshot: Snapshot & Pick<OtherCluster, 'whyNoActions'>,
    readonly gitOpsNamespaces: readonly string[],
    first?: ClusterGraph,
  ) {
    super(snapshot, first && snapshot.identity?.name);
    this.identity = snapshot.identity;
    this.whyNoActions = snapshot.whyNoActions;
    this.outgoing = first?.outgoing ?? new Map();
    this.incoming = first?.incoming ?? new Map();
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
    if (destination) this.destinations.set(root, destination);
  }

  /** For an Application or a Flux object: the cluster that it deploys to, and how that is known. */
  linkOf(root: ClusterObject): Destination | undefined {
    return this.of(root).destinations.get(root);
  }

  /** The graph of the cluster that a GitOps object deploys to, if that is in view. */
  destinationOf(root: ClusterObject): ClusterGraph | undefined {
    return this.linkOf(root)?.graph;
  }

  /** @internal */
  link(
    from: ClusterObject | undefined,
    relation: Relation,
    to: ClusterObject | undefined,
  ): void {
    if (!from || !to || (from === to && relation !== 'dependsOn')) return;
    append(this.outgoing, from, { relation, other: to });
    append(this.incoming, to, { relation, other: from });
  }

  /** What this object owns, manages, mounts and so on. */
  targetsOf(object: ClusterObject, ...relations: Relation[]): ClusterObject[] {
    return follow(this.outgoing, object, relations);
  }

  /** What owns, manages or mounts this object, and so on. */
  sourcesOf(object: ClusterObject, ...relations: Relation[]): ClusterObject[] {
    return follow(this.incoming, object, relations);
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
