import {
  getCompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

export function useEntityHealth(): LiveResult<EntityHealth> {
  const ref = getCompoundEntityRef(useEntity().entity);
  return useLiveQuery(`health:${stringifyEntityRef(ref)}`, api =>
    api.getEntityHealth(ref),
  );
}
