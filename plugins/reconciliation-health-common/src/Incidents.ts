import type { Finding, Ref, Severity } from 'reconciliation-health-engine';
import type { OperationSummary } from './operations';
import type { OverviewFilter, Page } from './Overview';

/**
 * `recovering`: all that suffered is well, but not yet for the settle time. `closed`: it ended without proof.
 * @public
 */
export type IncidentState = 'open' | 'recovering' | 'resolved' | 'closed';

/**
 * `recovered` and `removed` are proof. `given-up`: an operation stopped, and left nothing to watch. `untracked`: the
 * entity changed or left. `unproven`: what failed has expired, its cluster has long been unlisted, or for a week there
 * was neither a finding nor proof.
 * @public
 */
export type IncidentEnding =
  | 'recovered'
  | 'removed'
  | 'given-up'
  | 'untracked'
  | 'unproven';

/**
 * By its start: `new` within a day, `recent` within a week, else `chronic`.
 * @public
 */
export type IncidentAge = 'new' | 'recent' | 'chronic';

/**
 * Says who is on an incident. It holds back no notification.
 * @public
 */
export interface Acknowledgement {
  /** A user's entity ref. */
  by: string;
  at: string;
  /** Left out for a reader who may see none of the components that its author saw. */
  note?: string;
}

/**
 * The body of `PUT /incidents/:id/acknowledgement`.
 * @public
 */
export interface AcknowledgementRequest {
  note: string;
  /** Needed to replace someone else's. */
  takeOver?: boolean;
}

/**
 * The incident that a finding explains.
 * @public
 */
export interface IncidentLink {
  id: string;
  /** When it began for this entity. */
  since: string;
  acknowledgedBy?: string;
}

/** @public */
export interface IncidentProgress {
  state: IncidentState;
  /** When the trouble began. It never changes. */
  since: string;
  /** When the trouble was over: the start of the settle time, where there is proof. */
  endedAt?: string;
  ending?: IncidentEnding;
  /** No notification is sent of it. */
  silenced: boolean;
}

/**
 * An incident, as made of the components that the reader may see.
 * @public
 */
export interface IncidentSummary extends IncidentProgress {
  id: string;
  /** From the finding that explains most of it now, or last did. Names stand between backticks. */
  title: string;
  code: string;
  severity: Severity;
  /** False while no finding explains it. It stays open until there is proof. */
  explained: boolean;
  clusters: { name: string; stale: boolean }[];
  /** The configured ones that it is in. */
  environments?: string[];
  /** The first of those that suffer, or did once it has ended. None where its objects belong to no entity. */
  entities: { entityRef: string; owner?: string }[];
  entityCount: number;
  acknowledgement?: Acknowledgement;
}

/**
 * One component's share in an incident.
 * @public
 */
export interface Sufferer extends IncidentProgress {
  /** Left out for objects that belong to no entity. */
  entityRef?: string;
  owner?: string;
  cluster: string;
  objects: Ref[];
  /** The finding that explains it now. */
  findingId?: string;
  /** The proof that is missing, while no finding explains it. Names stand between backticks. */
  waitsFor?: string;
  /** When it will be resolved, if it stays well. */
  resolvesAt?: string;
}

/**
 * A finding that explains an incident, or once did.
 * @public
 */
export interface IncidentExplanation
  extends Pick<Finding, 'id' | 'code' | 'severity' | 'summary' | 'advice'> {
  cluster: string;
  firstSeenAt: string;
  /** Left out while scans see it. */
  lastSeenAt?: string;
}

/**
 * The answer of `GET /incidents/:id`.
 * @public
 */
export interface Incident extends IncidentSummary {
  /** Those that still suffer come first. Cut short where there are very many. */
  sufferers: Sufferer[];
  /** Oldest first. */
  explanations: IncidentExplanation[];
  /** Those that were run on what suffers and that the caller may read, oldest first. */
  operations: OperationSummary[];
  mayAcknowledge: boolean;
  /** How many were left out of each list that was cut short. The explanations lose their oldest. */
  omitted?: Partial<Record<'sufferers' | 'explanations', number>>;
  /** Set where operations before those listed were left out. */
  hasOlderOperations?: boolean;
}

/** @public */
export type IncidentFilter = Omit<
  OverviewFilter,
  'health' | 'deletion' | 'cause'
>;

/** @public */
export interface IncidentQuery extends IncidentFilter, Page {
  /** By default `open`, which takes in `recovering`. */
  state?: 'open' | 'ended';
  age?: IncidentAge;
  /** How far back ended ones are listed. By default 7. */
  days?: number;
  /** By default `impact`: the worst first, then those with the most components, then the oldest. */
  sort?: 'impact' | 'newest' | 'oldest' | 'ended';
}

/**
 * The answer of `GET /incidents`.
 * @public
 */
export interface IncidentList {
  /** Set where the period has too many to read. Only those that are open, or ended from this time on, are listed. */
  completeSince?: string;

  items: IncidentSummary[];
  total: number;
  /** How many come before this page. */
  offset: number;
  nextCursor?: string;
}

/**
 * One team's incidents that were open in a period.
 * @public
 */
export interface TeamIncidents {
  /** Left out for components that have none. */
  owner?: string;
  open: number;
  resolved: number;
  /** From the start until the team's last component was well, over the resolved ones. */
  secondsToResolve?: { median: number; longest: number };
  /** The causes that opened more than one of them, the most frequent first. */
  recurring: {
    code: string;
    title: string;
    cluster: string;
    count: number;
    lastIncidentId: string;
  }[];
}

/**
 * The answer of `GET /incidents/teams`, those with the most incidents first.
 * @public
 */
export interface TeamIncidentList {
  /** Set where the period has too many to read. Only those that are open, or ended from this time on, are counted. */
  completeSince?: string;

  items: TeamIncidents[];
}
