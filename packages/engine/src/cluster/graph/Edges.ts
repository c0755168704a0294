import { ClusterObject } from '../../model/ClusterObject';
import { Relation } from '../../model/Relation';
import { placeIn } from '../../model/tracking/Buckets';
import { Cells } from '../../model/tracking/Cells';
import { groupBy, unique } from '../../model/util/collections';

/** An edge of the graph. One of its two ends declares it. */
export interface GraphEdge {
  from: ClusterObject;
  relation: Relation;
  to: ClusterObject;
  by: ClusterObject;
}

type End = 'from' | 'to';

const isSame = (a: GraphEdge, b: GraphEdge) =>
  a.from === b.from && a.to === b.to && a.relation === b.relation;

/** The edges at one of their ends. They are in the order of those that declare them, whenever those did. */
class EdgeLists {
  private readonly lists = new Map<ClusterObject, GraphEdge[]>();
  private readonly cells?: Cells<ClusterObject>;

  constructor(
    private readonly end: End,
    private readonly isBefore: (a: ClusterObject, b: ClusterObject) => boolean,
    isLive: boolean,
  ) {
    if (isLive) this.cells = new Cells();
  }

  follow(object: ClusterObject, relations: Relation[]): ClusterObject[] {
    this.cells?.read(object);
    const others: ClusterObject[] = [];
    for (const edge of this.lists.get(object) ?? [])
      if (relations.includes(edge.relation))
        others.push(this.end === 'from' ? edge.to : edge.from);
    return others.length > 1 ? unique(others) : others;
  }

  /** Those of the object's edges that `by` has declared, and where they stand. */
  declared(
    object: ClusterObject,
    by: ClusterObject,
  ): { start: number; edges: GraphEdge[] } {
    const list = this.lists.get(object) ?? [];
    const start = placeIn(list, edge => this.isBefore(edge.by, by));
    let end = start;
    while (list[end]?.by === by) end++;
    return { start, edges: list.slice(start, end) };
  }

  replace(
    by: ClusterObject,
    old: readonly GraphEdge[],
    next: readonly GraphEdge[],
  ): void {
    const byEnd = groupBy(next, edge => edge[this.end]);
    for (const edge of old)
      if (!byEnd.has(edge[this.end])) byEnd.set(edge[this.end], []);
    for (const [object, edges] of byEnd) {
      const { start, edges: known } = this.declared(object, by);
      // A root declares all its edges again when one member changes, and the others must not notice.
      if (
        known.length === edges.length &&
        known.every((edge, at) => isSame(edge, edges[at]))
      )
        continue;
      const list = this.lists.get(object);
      if (!list) this.lists.set(object, edges.slice());
      else if (list.length === known.length && edges.length === 0)
        this.lists.delete(object);
      else if (edges.length <= 1) list.splice(start, known.length, ...edges);
      else
        this.lists.set(
          object,
          list.slice(0, start).concat(edges, list.slice(start + known.length)),
        );
      this.cells?.touch(object);
    }
  }
}

/** The edges of all the clusters in view. */
export class Edges {
  readonly outgoing: EdgeLists;
  readonly incoming: EdgeLists;

  constructor(
    isBefore: (a: ClusterObject, b: ClusterObject) => boolean,
    isLive: boolean,
  ) {
    this.outgoing = new EdgeLists('from', isBefore, isLive);
    this.incoming = new EdgeLists('to', isBefore, isLive);
  }

  /** Takes the place of all that the object has declared before. */
  declare(by: ClusterObject, edges: readonly GraphEdge[]): void {
    const old = [
      ...this.outgoing.declared(by, by).edges,
      ...this.incoming.declared(by, by).edges,
    ];
    if (old.length + edges.length === 0) return;
    this.outgoing.replace(by, old, edges);
    this.incoming.replace(by, old, edges);
  }
}
