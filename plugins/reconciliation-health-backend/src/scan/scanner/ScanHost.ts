import { LapsedReservation } from 'reconciliation-health-engine';
import { StoredSufferer } from '../../database/StoredSufferer';
import { RowStore } from '../../database/rows/statements';
import { DepartedEntities } from '../../entities/ClaimedIdStore';
import { EntitiesSince } from '../../entities/EntityStore';
import { HubHost } from '../hubs/HubSide';
import { Neighbour } from '../hubs/Neighbour';
import { IncidentScan } from '../incidents/Sighting';
import { ModuleHost } from '../live/ModuleRules';
import { RemovalsInCluster } from './KnownEntities';

/** All that a scanner needs of Backstage. Arguments and answers are plain data, since it may be on another thread. */
export interface ScanHost
  extends RowStore,
    HubHost,
    ModuleHost,
    Pick<IncidentScan, 'lastOutcomeOn' | 'openSufferersIn'> {
  /** This cluster's: those that are open, and those that have ended since then. */
  readSufferers(endedSince: number): Promise<StoredSufferer[]>;
  readEntities(
    sinceRevision: number,
  ): Promise<EntitiesSince & { departed: DepartedEntities }>;
  proxyUrl(): Promise<string>;
  proxyToken(): Promise<string>;
  clusterAuthorization(): Promise<string | undefined>;
  log(level: keyof ScanLogger, message: string): Promise<void>;
  noteRound(outcome: RoundOutcome): Promise<void>;
}

export interface RoundOutcome {
  /** Left out where the cluster could not be scanned. */
  millis?: number;
  /** Pages have something new to show. */
  isNews: boolean;
  /** The other clusters' scans have something new to read. */
  hasShared: boolean;
  /** Left out where they are as before. */
  lapsed?: LapsedReservation[];
}

/** What Backstage may ask of a scanner. */
export interface Scanner {
  /** A round on the schedule. Resolves once it is stored. */
  tick(): Promise<void>;
  noteEntities(revision: number): Promise<void>;
  noteRemovals(removals: RemovalsInCluster): Promise<void>;
  noteNeighbours(neighbours: readonly Neighbour[]): Promise<void>;
  stop(): Promise<void>;
}

export type ScanLogger = Record<
  'debug' | 'info' | 'warn',
  (message: string) => void
>;
