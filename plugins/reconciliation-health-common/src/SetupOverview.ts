import type { CatalogCheck, SetupCheck } from 'reconciliation-health-engine';

/**
 * The part of the set-up that needs no request to a cluster.
 * @public
 */
export interface SetupOverview {
  /** Those that are scanned or have a credential for actions. Each is checked by a request of its own. */
  clusterNames: string[];
  clusters: SetupCheck;
  /** Of the entities that the caller may see. */
  catalog: CatalogCheck;
}
