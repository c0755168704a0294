import type { ClusterObject } from '../../model/ClusterObject';
import type { Relation } from '../../model/Relation';
import type { Snapshot } from '../../model/Snapshot';
import { append, reachable, unique } from '../../model/util/collections';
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
 * Who owns, manages, mounts, scales and depends on what.
 * @public
 */
export class ClusterGraph extends ObjectIndex {
  private readonly outgoing: Edges = new Map();
  private readonly incoming: Edges = new Map();

  /** @param gitOpsNamespaces - Where Argo CD and Flux are trusted to run. */
  constructor(
    snapshot: Snapshot,
    readonly gitOpsNamespaces: readonly string[],
  ) {
    super(snapshot);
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
