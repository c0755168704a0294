import type { Condition, KubeObject } from '../../kube/types';

export interface SourceRef {
  kind: string;
  name: string;
  namespace?: string;
}

export interface FluxSpec {
  interval?: string;
  retryInterval?: string;
  suspend?: boolean;
  serviceAccountName?: string;
  kubeConfig?: { secretRef?: { name: string; key?: string } };
  dependsOn?: { name: string; namespace?: string }[];
}

export interface FluxStatus {
  observedGeneration?: number;
  lastHandledReconcileAt?: string;
  conditions?: Condition[];
}

export type FluxObject<Spec = unknown, Status = unknown> = KubeObject<
  FluxSpec & Spec,
  FluxStatus & Status
> & {
  spec: FluxSpec & Spec;
};

/** A Flux object during a pass, when it always has a status. */
export type WithStatus<T extends FluxObject> = T & {
  status: NonNullable<T['status']>;
};

export interface Artifact {
  revision: string;
  digest: string;
  path: string;
  url: string;
  lastUpdateTime: string;
}

export type Source<Spec = unknown> = FluxObject<Spec, { artifact?: Artifact }>;

export type HelmChart = Source<{
  chart: string;
  version?: string;
  sourceRef: SourceRef;
}>;
