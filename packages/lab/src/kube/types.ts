export interface ObjectRef {
  apiVersion: string;
  kind: string;
  namespace?: string;
  name: string;
}

export interface Kind {
  apiVersion: string;
  kind: string;
}

export interface ListQuery extends Kind {
  namespace?: string;
  labelSelector?: string;
  fieldSelector?: string;
}

export interface Metadata {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: (Kind & {
    name: string;
    uid: string;
    controller?: boolean;
    blockOwnerDeletion?: boolean;
  })[];
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
  observedGeneration?: number;
}

export interface KubeObject<
  Spec = Record<string, unknown>,
  Status = Record<string, unknown>,
> extends Kind {
  metadata: Metadata;
  spec?: Spec;
  status?: Status;
  [field: string]: unknown;
}

/** Any object, whatever its spec and status. */
export type AnyObject = KubeObject<unknown, unknown>;

/** Objects, or YAML with one or more documents. */
export type Manifests = string | object | readonly object[];

export interface Connection {
  url: string;
  /** The CA bundle, in base64. */
  caData: string;
  token: string;
}
