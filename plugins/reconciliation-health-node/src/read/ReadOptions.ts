import type { GroupKind } from 'reconciliation-health-engine';

/** @public */
export interface ReadOptions {
  /** Read namespaced kinds in these namespaces only, as namespace-scoped RBAC requires. */
  namespaces?: string[];
  /** Kinds to read besides those that the rules need and those that objects name. */
  extraKinds?: GroupKind[];
  /** A kind that would take the total past this counts as not read. By default 500,000. */
  maxObjects?: number;
}
