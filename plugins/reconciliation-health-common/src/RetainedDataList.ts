import type { Action, RetainedData } from 'reconciliation-health-engine';

export type { RetainedData };

/**
 * The actions on retained data. They need no entity.
 * @public
 */
export type DataAction = Extract<Action, 'reattach-data' | 'purge-data'>;

/** @public */
export interface RetainedDataItem extends RetainedData {
  cluster: string;
  /** The cluster, or this kind in it, has not been read lately. */
  stale: boolean;
  /** The names of the Secrets that are kept with it. */
  secrets?: string[];
  /** The actions that the config or the permission policy rules out. */
  unavailable?: Partial<Record<DataAction, { reason: string; remedy: string }>>;
}

/**
 * The answer of `GET /retained-data`: what names the caller as an owner, or everything for an admin.
 * @public
 */
export interface RetainedDataList {
  items: RetainedDataItem[];
  nextCursor?: string;
}
