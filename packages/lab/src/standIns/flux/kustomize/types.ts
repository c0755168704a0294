import type { FluxObject, SourceRef, WithStatus } from '../types';

export interface InventoryEntry {
  id: string;
  v: string;
}

export type Kustomization = WithStatus<
  FluxObject<
    {
      sourceRef: SourceRef;
      path?: string;
      prune?: boolean;
      targetNamespace?: string;
      timeout?: string;
      commonMetadata?: {
        labels?: Record<string, string>;
        annotations?: Record<string, string>;
      };
      deletionPolicy?:
        | 'MirrorPrune'
        | 'Delete'
        | 'WaitForTermination'
        | 'Orphan';
    },
    {
      inventory?: { entries: InventoryEntry[] };
      lastAppliedRevision?: string;
      lastAttemptedRevision?: string;
    }
  >
>;
