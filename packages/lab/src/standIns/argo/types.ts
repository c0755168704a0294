import type { KubeObject } from '../../kube/types';

export type Health =
  | 'Healthy'
  | 'Suspended'
  | 'Progressing'
  | 'Missing'
  | 'Degraded';

export interface ResourceStatus {
  group?: string;
  version: string;
  kind: string;
  namespace?: string;
  name: string;
  status: 'Synced' | 'OutOfSync';
  syncWave?: number;
  requiresPruning?: boolean;
  requiresDeletionConfirmation?: boolean;
}

export interface Operation {
  initiatedBy?: { automated?: boolean };
  sync?: { revision?: string; prune?: boolean };
}

interface Spec {
  project: string;
  source?: { repoURL: string; path?: string };
  destination: { server?: string; name?: string; namespace?: string };
  syncPolicy?: {
    automated?: { enabled?: boolean; prune?: boolean; selfHeal?: boolean };
    syncOptions?: string[];
  };
}

interface Status {
  sync?: { status: string; revision?: string };
  health?: { status: string };
  resources?: ResourceStatus[];
  conditions?: { type: string; message: string; lastTransitionTime: string }[];
  operationState?: {
    operation: Operation;
    phase: 'Running' | 'Terminating' | 'Succeeded' | 'Failed';
    message: string;
    startedAt: string;
    finishedAt?: string;
    syncResult?: { revision: string; source?: Spec['source'] };
  };
}

export type Application = KubeObject<Spec, Status> & {
  spec: Spec;
  operation?: Operation;
};

/** An Application during a pass, when it always has a status. */
export type ApplicationDraft = Application & { status: Status };

/** One object of an Application: in Git, in the cluster, or both. */
export interface Member {
  /** The live object, else the desired one. */
  object: KubeObject;
  desired?: KubeObject;
  live?: KubeObject;
  isSynced: boolean;
}
