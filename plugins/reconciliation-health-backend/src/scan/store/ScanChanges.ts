import { ClusterStatus } from '../../database/ClusterStore';
import { StoredRetainedData } from '../../database/RetainedDataStore';
import { OpenFinding, StoredReport } from '../../database/ScanResult';
import { StoredSufferer } from '../../database/StoredSufferer';
import { Write } from '../../database/rows/statements';

/** By key. No value means that it has gone. */
export type Changes<T> = ReadonlyMap<string, T | undefined>;

/** What a round has worked out anew. Much of it may equal what is stored. */
export interface ScanChanges {
  status: ClusterStatus;
  findings: Changes<OpenFinding>;
  reports: Changes<StoredReport>;
  retained: Changes<StoredRetainedData>;
  /** Only those that differ. */
  sufferers: readonly StoredSufferer[];
  /** Go into the same transaction, and are news for pages. */
  further: readonly Write[];
  /** What an entity's history needs to know. */
  facts: {
    openSufferersOf(entityRef: string): readonly StoredSufferer[];
    /** False if the entity is new, has other annotations than at the last scan, or has left. */
    isSameSearch(entityRef: string): boolean;
    isContinued(findingId: string): boolean;
  };
}

export const noChanges: Omit<ScanChanges, 'status'> = {
  findings: new Map(),
  reports: new Map(),
  retained: new Map(),
  sufferers: [],
  further: [],
  facts: {
    openSufferersOf: () => [],
    isSameSearch: () => true,
    isContinued: () => false,
  },
};
