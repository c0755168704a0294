import { Ref } from './Ref';
import { Scope } from './Scope';

/**
 * An operation that deleted a component, or a part of it, in one cluster.
 *
 * @public
 */
export interface Removal {
  operationId: string;
  entityRef: string;
  by: string;
  at: string;
  finalizedAt?: string;
  /** Left out where it took the whole component. */
  scope?: Scope;
  /** How many objects the operation says have gone. */
  count: number;
  /** Those whose names must not be taken again. */
  removed: Ref[];
  spared: Ref[];
  /** The volumes and records that it retained, each with the `namespace/name` that had it. */
  data: { ref: Ref; origin: string }[];
  /** Its data has been reattached since, so the component is wanted back. */
  isRevived?: boolean;
}
