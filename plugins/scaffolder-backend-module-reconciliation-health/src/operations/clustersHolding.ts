import { parseEntityRef } from '@backstage/catalog-model';
import { clustersToDecommission } from 'backstage-plugin-reconciliation-health-common';
import { Session } from '../access/Session';
import { readHistory } from './listDecommissions';

export function clustersHolding(
  session: Session,
  entityRef: string,
  environment?: string,
): Promise<string[]> {
  const entity = parseEntityRef(entityRef);
  return clustersToDecommission(entityRef, environment, {
    health: () =>
      session.call((client, options) =>
        client.getEntityHealth(entity, options),
      ),
    history: () => readHistory(session, entity),
    availability: () =>
      session.call((client, options) =>
        client.getActionAvailability(entity, options),
      ),
  });
}
