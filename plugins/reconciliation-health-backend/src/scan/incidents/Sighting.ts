import type {
  HubFinding,
  Recovery,
  Suffering,
} from 'reconciliation-health-engine';
import type { Settings } from '../../config/Settings';
import type { OperationOutcome } from '../../database/operationsOn';
import type { StoredFinding, StoredScan } from '../../database/ScanResult';
import type { StoredSufferer } from '../../database/StoredSufferer';

/** A finding that needs attention, as one scan has it for one entity. */
export interface Sighting {
  finding: StoredFinding;
  /** Empty for a finding that is only kept because the scan could not look. */
  suffering: Suffering[];
  /** The findings whose place it takes. */
  answersFor: HubFinding[];
}

/** What one scan has of one entity, or of all that belongs to none. */
export interface EntitySightings {
  entityRef: string;
  queryHash?: string;
  isFirstSearch: boolean;
  unreadKinds: string[];
  sightings: Sighting[];
}

/** All that one scan tells of a cluster's incidents. */
export interface IncidentScan {
  cluster: string;
  now: number;
  /** When the cluster last answered, which can be well before `now`. */
  observedAt: number;
  previous: Pick<StoredScan, 'status'>;
  /** By entity ref. An entity that has left is not among them. */
  entities: Pick<ReadonlyMap<string, EntitySightings>, 'get'>;
  isContinued(findingId: string): boolean;
  /** The entities that have a finding which holds up the object of this key. */
  holdersOf(key: string): readonly string[];
  /** Whether a time is before `now`. If not, the sufferer is looked at again once it is. */
  isPast(time: number): boolean;
  settings: Pick<Settings, 'notifications' | 'staleAfterMs'>;
  recoveryOf(suffering: Suffering, since: string): Recovery;
  lastOutcomeOn(
    sufferer: StoredSufferer,
  ): Promise<OperationOutcome | undefined>;
  openSufferersIn(clusters: string[]): Promise<StoredSufferer[]>;
}
