import type { KubeObject } from '../../kube/types';
import type { Destination } from './Destinations';
import type { Settings } from './readSettings';

export type Health =
  | 'Healthy'
  | 'Suspended'
  | 'Progressing'
  | 'Missing'
  | 'Degraded';

export type SyncPhase = 'PreSync' | 'Sync' | 'PostSync' | 'SyncFail';
export type Phase = 'Running' | 'Terminating' | 'Succeeded' | 'Failed';

export interface ResourceId {
  group?: string;
  version: string;
  kind: string;
  namespace?: string;
  name: string;
}

export interface ResourceStatus extends ResourceId {
  status?: 'Synced' | 'OutOfSync' | 'Unknown';
  hook?: boolean;
  syncWave?: number;
  requiresPruning?: boolean;
  requiresDeletionConfirmation?: boolean;
}

/** What a sync has done with one object. */
export interface ResourceResult extends ResourceId {
  status: 'Synced' | 'SyncFailed' | 'Pruned' | 'PruneSkipped';
  syncPhase: SyncPhase;
  hookType?: SyncPhase;
  hookPhase: Phase;
  message: string;
}

export interface Retry {
  limit?: number;
  backoff?: { duration?: string; factor?: number; maxDuration?: string };
}

export interface Operation {
  initiatedBy?: { automated?: boolean };
  retry?: Retry;
  sync?: {
    revision?: string;
    prune?: boolean;
    autoHealAttemptsCount?: number;
    /** Makes the sync a partial one, which runs no hooks. */
    resources?: { group?: string; kind: string; name: string }[];
  };
}

export interface OperationState {
  operation: Operation;
  phase: Phase;
  message: string;
  startedAt: string;
  /** In phase `Running`, when the last attempt failed. */
  finishedAt?: string;
  retryCount?: number;
  syncResult?: {
    revision: string;
    source?: Spec['source'];
    resources?: ResourceResult[];
  };
}

interface Spec {
  project: string;
  source?: { repoURL: string; path?: string };
  destination: { server?: string; name?: string; namespace?: string };
  syncPolicy?: {
    automated?: {
      enabled?: boolean;
      prune?: boolean;
      selfHeal?: boolean;
      allowEmpty?: boolean;
    };
    syncOptions?: string[];
    retry?: Retry;
  };
}

interface Status {
  sync?: {
    status: string;
    revision?: string;
    comparedTo?: Pick<Spec, 'source' | 'destination'>;
  };
  health?: { status: string; lastTransitionTime?: string };
  resources?: ResourceStatus[];
  conditions?: { type: string; message: string; lastTransitionTime: string }[];
  operationState?: OperationState;
  history?: {
    id: number;
    revision: string;
    source?: Spec['source'];
    deployStartedAt: string;
    deployedAt: string;
  }[];
  reconciledAt?: string;
  controllerNamespace?: string;
}

export type Application = KubeObject<Spec, Status> & {
  spec: Spec;
  operation?: Operation;
};

/** An Application during a pass, when it always has a status. */
export type ApplicationDraft = Application & { status: Status };

/** What one pass over an Application works with. */
export interface Pass {
  app: ApplicationDraft;
  destination: Destination;
  settings: Settings;
}

/** One object of an Application: in Git, in the cluster, or both. */
export interface Member {
  /** The live object, else the desired one. */
  object: KubeObject;
  desired?: KubeObject;
  live?: KubeObject;
  isSynced: boolean;
  /** A hook, or an object with another's copied tracking id. It is listed, and is neither in nor out of sync. */
  isBystander: boolean;
}
