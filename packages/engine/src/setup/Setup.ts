import type { Action } from '../model/Finding';

/** @public */
export type SetupGapCode =
  | 'cluster.dns'
  | 'cluster.refused'
  | 'cluster.tls'
  | 'cluster.unauthorized'
  | 'cluster.forbidden'
  | 'cluster.timeout'
  | 'cluster.credential-unusable'
  | 'cluster.not-kubernetes'
  | 'cluster.not-reached'
  | 'cluster.user-only'
  | 'cluster.unscannable'
  | 'cluster.missing'
  | 'cluster.not-scanned'
  | 'clusters.none'
  | 'clusters.not-listed'
  | 'scan.never'
  | 'scan.stale'
  | 'read.forbidden'
  | 'read.some-namespaces'
  | 'read.failed'
  | 'read.catching-up'
  | 'read.no-such-namespace'
  | 'read.not-checked'
  | 'read.no-logs'
  | 'read.no-helm-records'
  | 'actions.off'
  | 'actions.other-cluster'
  | 'actions.cluster-not-compared'
  | 'actions.shared-account'
  | 'actions.none-allowed'
  | 'actions.not-allowed'
  | 'actions.some-namespaces'
  | 'actions.limited'
  | 'actions.not-checked'
  | 'actions.no-encryption-key'
  | 'entities.none'
  | 'entities.invalid'
  | 'entities.unknown-cluster'
  | 'entities.no-cluster'
  | 'entities.unmatched'
  | 'entities.not-searched'
  | 'labels.no-entity'
  | 'labels.not-checked';

/** @public */
export interface FixStep {
  /** With names between backticks. */
  text: string;
  /** A command or a piece of YAML to copy. */
  snippet?: string;
}

/** @public */
export interface SetupGap {
  code: SetupGapCode;
  /** `unchecked` could not be looked at. A `note` may well be meant, and counts against nothing. */
  level: 'fault' | 'unchecked' | 'note';
  summary: string;
  /** What it is about, one sentence each. A long list is cut short, and its last line says so. */
  details: string[];
  fix: FixStep[];
}

/**
 * `off` is a part that is not in use.
 * @public
 */
export type SetupStatus = 'ok' | 'fault' | 'unchecked' | 'off';

/** @public */
export interface SetupCheck {
  status: SetupStatus;
  summary: string;
  /** Faults first. */
  gaps: SetupGap[];
}

/** @public */
export interface ConnectionCheck extends SetupCheck {
  reached: boolean;
  /** Who the cluster takes the credential for, where it says so. */
  user?: string;
}

/** @public */
export interface ReadingCheck extends SetupCheck {
  /** The resources that a scan needs and cannot read, such as `jobs.batch`. Left out where that was not checked. */
  unread?: string[];
}

/** @public */
export interface ActionGrant {
  action: Action;
  /** `not-applicable`: the cluster has no kind that it acts on. */
  allowed: 'everywhere' | 'in-namespaces' | 'nowhere' | 'not-applicable';
  /** With `in-namespaces`. */
  namespaces?: string[];
}

/** @public */
export interface ActionsCheck extends SetupCheck {
  user?: string;
  /** One for each action. Left out where that was not checked. */
  grants?: ActionGrant[];
}

/** @public */
export interface EntitiesCheck extends SetupCheck {
  /** How many entities have objects in the cluster. Left out without a catalog or a scan. */
  matched?: number;
  /** How many values of the label `backstage.io/kubernetes-id` were seen. Left out where none could be read. */
  labelled?: number;
}

/** @public */
export interface ClusterSetup {
  name: string;
  /** The worst of its four checks. */
  status: SetupStatus;
  connection: ConnectionCheck;
  reading: ReadingCheck;
  actions: ActionsCheck;
  entities: EntitiesCheck;
}

/**
 * What goes for all clusters together.
 * @public
 */
export interface CatalogCheck extends SetupCheck {
  /** How many entities have an annotation that selects objects. */
  annotated: number;
  /** How many of those have objects in some cluster. */
  matched: number;
}
