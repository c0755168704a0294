import type { Limit } from 'p-limit';
import type { ClusterObject } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import type { ObjectQuota } from '../read/ObjectQuota';
import type { WatchTiming } from './WatchTiming';

/** What the watches of one cluster share. */
export interface WatchContext {
  connection: ClusterConnection;
  timing: WatchTiming;
  /** Bounds the lists that run at once. */
  inTurn: Limit;
  quota: ObjectQuota;
  clusterAnswers(): boolean;
  /** Runs work that `stop` must wait for. */
  spawn(work: Promise<void>): void;
  /** Objects came, changed or went. It is given those that came or changed. */
  onChange(arrived?: Iterable<ClusterObject>): void;
  /** A watch has brought an event, or ended in good order. */
  onLife(): void;
  /** A watch has gone silent. What hung it may have hung others. */
  onHang(): void;
  /** A list or watch ended, well or badly. */
  onTurn(): void;
  /** The fault may be the whole cluster's, or the kind may be gone. */
  onFailure(reason: string): void;
}
