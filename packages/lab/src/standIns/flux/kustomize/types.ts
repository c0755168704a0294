import type { ObjectRef } from '../../../kube/types';
import type { InventoryEntry } from '../inventoryEntries';
import type { FluxObject, SourceRef, WithStatus } from '../types';

/** One entry of `status.history`: the attempts at one build that ended alike. */
export interface Attempts {
  digest: string;
  firstReconciled: string;
  lastReconciled: string;
  lastReconciledDuration: string;
  lastReconciledStatus: string;
  totalReconciliations: number;
  metadata: { revision: string };
}

export interface Patch {
  patch: string;
  target?: {
    group?: string;
    version?: string;
    kind?: string;
    namespace?: string;
    name?: string;
  };
}

export type Kustomization = WithStatus<
  FluxObject<
    {
      sourceRef: SourceRef;
      path?: string;
      prune?: boolean;
      targetNamespace?: string;
      timeout?: string;
      patches?: Patch[];
      wait?: boolean;
      healthChecks?: ObjectRef[];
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
      /** Latest first. */
      history?: Attempts[];
      lastAppliedRevision?: string;
      lastAttemptedRevision?: string;
    }
  >
>;
