import type { Link } from './Link';
import type { Ref } from './Ref';
import type { Reference } from './Reference';

/** @public */
export interface OwnerReference {
  group: string;
  kind: string;
  name: string;
  uid?: string;
  controller?: boolean;
}

/** @public */
export interface Condition {
  type?: string;
  status?: string;
  reason?: string;
  message?: string;
  severity?: string;
  lastTransitionTime?: string;
  observedGeneration?: number;
}

/**
 * What is kept of a Kubernetes object: only fields that rules use, each of its declared type, and no secret.
 * Plain JSON, made by `slimObject`.
 * @public
 */
export interface ClusterObject extends Ref {
  /** The object's `refKey`. */
  key: string;
  apiVersion: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels: Readonly<Record<string, string | undefined>>;
  annotations: Readonly<Record<string, string | undefined>>;
  finalizers: readonly string[];
  owners: readonly OwnerReference[];
  /** Why a scan has nothing of it but its metadata. */
  unreadable?: string;
  /** Only on a Job. */
  generateName?: string;
  /** Argo CD is among its field managers. */
  isAppliedByArgo?: boolean;
  /** The other objects that it names. A scan does without them. */
  references?: readonly Reference[];
  /** Only on the objects of operators. */
  links?: readonly Link[];
  /** On an operator's object: the labels of the pods that it would start. */
  podLabels?: Readonly<Record<string, string>>;
  spec: object;
  status: { conditions?: Condition[]; observedGeneration?: number };
}
