import type {
  AutoscalerSummary,
  ReplicaChange,
} from 'reconciliation-health-engine';

/** @public */
export interface EntityAutoscaler extends AutoscalerSummary {
  cluster: string;
  /** Oldest first. */
  history: ReplicaChange[];
}

/**
 * The answer of `GET /entities/:kind/:namespace/:name/autoscalers`.
 * @public
 */
export interface EntityAutoscalers {
  items: EntityAutoscaler[];
  /** How many were left out, where there are very many. Those that scaled last are given. */
  omitted?: number;
}
