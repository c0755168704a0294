import type { InventoryEntry } from '../inventoryEntries';
import type { FluxObject, SourceRef, WithStatus } from '../types';

export type ReleaseAction = 'install' | 'upgrade';

interface ActionSpec {
  timeout?: string;
  disableWait?: boolean;
  disableWaitForJobs?: boolean;
  disableHooks?: boolean;
  createNamespace?: boolean;
  replace?: boolean;
  keepHistory?: boolean;
  deletionPropagation?: string;
  strategy?: { name?: string; retryInterval?: string };
  remediation?: {
    retries?: number;
    remediateLastFailure?: boolean;
    strategy?: 'rollback' | 'uninstall';
  };
}

interface Spec
  extends Partial<
    Record<ReleaseAction | 'rollback' | 'uninstall', ActionSpec>
  > {
  chart?: {
    spec: {
      chart: string;
      version?: string;
      interval?: string;
      sourceRef: SourceRef;
    };
  };
  chartRef?: SourceRef;
  releaseName?: string;
  targetNamespace?: string;
  storageNamespace?: string;
  timeout?: string;
  maxHistory?: number;
  postRenderStrategy?: 'nohooks' | 'combined' | 'separate';
  driftDetection?: {
    mode?: 'enabled' | 'warn' | 'disabled';
    ignore?: { paths: string[] }[];
  };
  values?: object;
  valuesFrom?: {
    kind: string;
    name: string;
    valuesKey?: string;
    optional?: boolean;
  }[];
}

/** One entry of `status.history`. */
export interface Snapshot {
  apiVersion: string;
  name: string;
  namespace: string;
  version: number;
  status: string;
  action?: string;
  chartName: string;
  chartVersion: string;
  appVersion?: string;
  digest: string;
  configDigest: string;
  firstDeployed: string;
  lastDeployed: string;
}

interface Status {
  helmChart?: string;
  storageNamespace?: string;
  /** Latest first. */
  history?: Snapshot[];
  inventory?: { entries: InventoryEntry[] };
  failures?: number;
  installFailures?: number;
  upgradeFailures?: number;
  lastAttemptedGeneration?: number;
  lastAttemptedRevision?: string;
  lastAttemptedConfigDigest?: string;
  lastAttemptedReleaseAction?: ReleaseAction;
  lastHandledForceAt?: string;
  lastHandledResetAt?: string;
}

export type HelmRelease = WithStatus<FluxObject<Spec, Status>>;

export interface ReleaseTarget {
  name: string;
  namespace: string;
  storageNamespace: string;
}
