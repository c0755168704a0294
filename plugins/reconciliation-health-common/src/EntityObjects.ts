import type {
  Change,
  ObjectEvent,
  RunningObject,
} from 'reconciliation-health-engine';

/**
 * To a dashboard, a log store or a runbook.
 * @public
 */
export interface ExternalLink {
  title: string;
  url: string;
}

/** @public */
export interface EntityObject extends RunningObject {
  /** From the config's `links`. */
  links?: ExternalLink[];
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/objects`, as of each cluster's last scan.
 * @public
 */
export interface EntityObjects {
  clusters: {
    name: string;
    /** Parents first. */
    objects: EntityObject[];
    /** How many more there are. */
    omitted: number;
  }[];
}

/** @public */
export interface EntityChange extends Change {
  cluster: string;
  /** Where the cluster does not say, when a scan first saw it. */
  at: string;
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/changes`, newest first.
 * @public
 */
export interface ChangeList {
  items: EntityChange[];
  nextCursor?: string;
}

/**
 * One of `EntityObjects`, by its cluster and its UID.
 * @public
 */
export interface ObjectQuery {
  cluster: string;
  uid: string;
}

/** @public */
export interface ContainerLog {
  container: string;
  /** It is of the run before the current one. */
  previous: boolean;
  /** How that run stands, or ended, as a sentence. */
  state: string;
  /** The newest lines, with recognisable credentials masked. Left out for a run that has not begun. */
  tail?: string;
  /** The log may have more before `tail`. */
  isCut?: boolean;
  /** Why it could not be read, and what would allow it. Names stand between backticks. */
  error?: string;
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/logs`, read from the cluster.
 * @public
 */
export interface PodLogs {
  /** Those of a failing container first. */
  items: ContainerLog[];
  /** How many more runs there are. */
  omitted: number;
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/events`, read from the cluster.
 * @public
 */
export interface ObjectEvents {
  /** Newest first. */
  items: ObjectEvent[];
  /** How many older ones there are. */
  omitted: number;
}
