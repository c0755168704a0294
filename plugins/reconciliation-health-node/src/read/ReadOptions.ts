import type { GroupKind } from 'reconciliation-health-engine';

/** @public */
export interface ReadOptions {
  /** Read namespaced kinds in these namespaces only, as namespace-scoped RBAC requires. */
  namespaces?: string[];
  /** Kinds to read besides those that the rules need and those that objects name. */
  extraKinds?: GroupKind[];
}
