/**
 * How far ahead a silence or a maintenance window can end.
 * @public
 */
export const MAX_SILENCE_DAYS = 366;

/**
 * Holds back notifications. Health stays what it is.
 * @public
 */
export interface Silence {
  reason: string;
  until: string;
  /** A user's entity ref. */
  createdBy: string;
  createdAt: string;
  /** Set for a maintenance window. */
  window?: MaintenanceWindow;
}

/**
 * What a silence covers, where that is more than one finding.
 * @public
 */
export interface MaintenanceWindow {
  cluster: string;
  /** Left out for the whole cluster. */
  namespace?: string;
  startsAt: string;
  /** It covers only the components of these owners. Left out where an admin made it. */
  owners?: string[];
}

/**
 * The body of `PUT /entities/:kind/:namespace/:name/silences`.
 * @public
 */
export interface SilenceRequest extends Pick<Silence, 'reason' | 'until'> {
  cluster: string;
  findingId: string;
}

/**
 * The body of `POST /silences`.
 * @public
 */
export interface MaintenanceRequest extends Pick<Silence, 'reason' | 'until'> {
  cluster: string;
  namespace?: string;
  /** By default now. */
  startsAt?: string;
}

/** @public */
export interface ListedSilence extends Silence {
  id: string;
  cluster: string;
  /** Set, with `finding`, for the silence of one finding. */
  entityRef?: string;
  /** As it was last seen. Without a `summary` once that is no longer in the history. */
  finding?: { summary?: string; code?: string; open: boolean };
  mayEnd: boolean;
}

/**
 * The answer of `GET /silences`: those in force or still to start, the next to end first.
 * @public
 */
export interface SilenceList {
  items: ListedSilence[];
  total: number;
  /** How many come before this page. */
  offset: number;
  nextCursor?: string;
  /** Whose components a maintenance window of the caller's would cover. Left out if they may make none. */
  windowCovers?: 'all' | 'own';
}
