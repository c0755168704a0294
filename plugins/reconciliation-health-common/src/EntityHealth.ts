import type {
  ComponentReport,
  Finding,
  Health,
} from 'reconciliation-health-engine';
import { DeletionPhase } from 'reconciliation-health-engine';
import type { ExternalLink } from './EntityObjects';
import type { IncidentLink } from './Incidents';
import type { Silence } from './Silences';

/** @public */
export interface EntityFinding extends Finding {
  cluster: string;
  firstSeenAt: string;
  /** Set while one is in force. */
  silence?: Silence;
  /** Left out for information. */
  incident?: IncidentLink;
  /** The configured ones in which the entity suffers from it. */
  environments?: string[];
  /** From the config's `links`. */
  links?: ExternalLink[];
}

/**
 * What one cluster holds of an entity. A stale cluster keeps its last observation.
 * @public
 */
export interface EntityClusterHealth extends Omit<ComponentReport, 'findings'> {
  name: string;
  /** When the cluster was last read; null if it never was. */
  observedAt: string | null;
  stale: boolean;
  /** Why the cluster cannot be read now. */
  error?: string;
  /** False for a cluster that can never be scanned as configured; `error` says why. */
  scannable: boolean;
  /** The Kubernetes plugin does not list it, and it is not known to be gone. It is stale too, and `error` gives the ways out. */
  missing?: boolean;
}

/**
 * Objects that an entity's annotations match in a cluster that is not among its own. They are not its members.
 * @public
 */
export interface ObjectsElsewhere {
  cluster: string;
  objectCount: number;
}

/**
 * How an entity is doing in one environment.
 * @public
 */
export interface EnvironmentHealth {
  /** Left out for what is in no environment. */
  name?: string;
  health: Health;
  objectCount: number;
  /** Those that hold something of it, or that could and cannot be read. */
  clusters: { name: string; stale: boolean }[];
  /** Set while all of it there is being deleted, or has been. */
  deletion?: DeletionPhase;
  /** A trial has switched all of it there off. */
  isOnTrial?: boolean;
}

/**
 * How an entity's annotations were understood.
 * @public
 */
export type EntitySelection =
  | { state: 'no-annotation' }
  | { state: 'invalid'; message: string }
  | {
      /** `pending`: the entity or its annotations are newer than the last scan. */
      state: 'selected' | 'pending';
      labelSelector?: string;
      namespaces?: string[];
      argoApplication?: string;
      /** Objects show only where the cluster names the entity's owner. */
      consentRequired: boolean;
      /** Set where its dependencies or its annotations leave it no cluster, with how to give it one. */
      whyNoCluster?: string;
    };

/**
 * The answer of `GET /entities/:kind/:namespace/:name/health`.
 * @public
 */
export interface EntityHealth {
  health: Health;
  /** Worst first. */
  findings: EntityFinding[];
  /** How many less severe ones were left out, where there are very many. */
  findingsOmitted?: number;
  clusters: EntityClusterHealth[];
  /** Left out where there are none. No decommission removes them. */
  elsewhere?: ObjectsElsewhere[];
  selection: EntitySelection;
  /** Those that it is in, in the configured order. Left out where it is in none. */
  environments?: EnvironmentHealth[];
}
