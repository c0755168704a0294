import type { ClusterObject } from '../../model/ClusterObject';

/**
 * What to show instead to a reader who may not see all the components that something tells of.
 * @public
 */
export interface Veil<T> {
  /** For each object of others, the entities that claim it. A reader must be allowed one of each list. */
  tellsOf: string[][];
  otherwise: T;
}

/**
 * One component's members, and the entities that claim any other object.
 * @public
 */
export interface Side {
  members: ReadonlySet<ClusterObject>;
  claimantsOf(object: ClusterObject): readonly string[];
}
