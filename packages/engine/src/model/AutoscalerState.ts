import type { Ref } from './Ref';

/** @public */
export interface MetricReading {
  /** Such as `cpu`, or the name of a custom metric. */
  name: string;
  /** As people write them: `85%`, `300Mi`. */
  current?: string;
  target?: string;
  /** Current over target, so 1 is on target. */
  ratio?: number;
}

/**
 * An autoscaler as it was at one moment.
 * @public
 */
export interface AutoscalerState {
  /** The count that its target is asked to run. */
  replicas: number;
  desiredReplicas?: number;
  minReplicas: number;
  maxReplicas?: number;
  lastScaleTime?: string;
  metrics: MetricReading[];
  conditions: {
    type: string;
    status: string;
    reason?: string;
    message?: string;
  }[];
}

/** @public */
export interface ReplicaChange {
  at: string;
  /**
   * Left out for the first observation, which is a starting point and no change. Where it differs from the entry
   * before, the count moved in between without being seen.
   */
  from?: number;
  to: number;
  /** `other`: the autoscaler did not ask for this count. */
  by: 'autoscaler' | 'other' | 'unknown';
  state: AutoscalerState;
}

/**
 * Oldest first, by the autoscaler's `refKey`.
 * @public
 */
export type ReplicaHistory = ReadonlyMap<string, readonly ReplicaChange[]>;

/** @public */
export interface AutoscalerSummary {
  ref: Ref;
  target?: Ref;
  verdict:
    | 'stable'
    | 'waiting'
    | 'flapping'
    | 'contested'
    | 'no-metrics'
    | 'saturated'
    | 'cannot-scale'
    | 'disabled';
  /** A short sentence, with names between backticks. */
  detail: string;
  state: AutoscalerState;
}
