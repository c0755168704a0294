import type { ObjectRef } from '../../../kube/types';
import type { FluxObject, SourceRef, WithStatus } from '../types';

export interface InventoryEntry {
  id: string;
  v: string;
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
      lastAppliedRevision?: string;
      lastAttemptedRevision?: string;
    }
  >
>;
