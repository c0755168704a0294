/** @public */
export type AccessVerb =
  | 'get'
  | 'list'
  | 'watch'
  | 'create'
  | 'patch'
  | 'delete';

/**
 * One thing that a credential may or may not do, as Kubernetes' authorizers are asked it.
 * @public
 */
export interface Access {
  verb: AccessVerb;
  /** Empty for the core API group, and `*` for every group. */
  group: string;
  /** Such as `pods` or `pods/log`, and `*` for every resource. */
  resource: string;
  /** Set where it stands for one kind. The cluster's own name for that kind then counts. */
  kind?: string;
  /** None means the whole cluster. */
  namespace?: string;
  name?: string;
}

/**
 * Something that a scan or an action needs of its credential.
 * @public
 */
export interface AccessNeed extends Omit<Access, 'namespace' | 'name'> {
  /**
   * - `namespace`: in each namespace where the account works, which may be all of them.
   * - `cluster`: in the whole cluster, even for an account that is limited to namespaces.
   * - `unlimited`: a cluster-scoped kind, which such an account goes without.
   */
  scope: 'namespace' | 'cluster' | 'unlimited';
  /** Only some plans need it, or the work goes on without it. */
  optional: boolean;
  /** The value of the Helm chart that grants it. */
  value: string;
}

/**
 * Something that one plan asks of its credential.
 * @public
 */
export interface PlanAccess extends Access {
  /** Set where it is asked in another cluster than the plan's own. */
  cluster?: string;
  /** Set where the plan can do without it: a sentence that says what happens then. */
  ifLacking?: string;
  /** It is a read that the cluster has refused, and the plan is blocked for that. */
  wasRefused?: boolean;
}
