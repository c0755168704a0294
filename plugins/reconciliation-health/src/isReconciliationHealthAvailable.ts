import type { Entity } from '@backstage/catalog-model';
import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';

const selecting = [
  entityAnnotations.kubernetesId,
  entityAnnotations.labelSelector,
  entityAnnotations.argoAppName,
  entityAnnotations.argoAppSelector,
];

/**
 * Whether the entity's annotations select anything in a cluster.
 * @public
 */
export function isReconciliationHealthAvailable(entity: Entity): boolean {
  return selecting.some(name => entity.metadata.annotations?.[name]);
}
