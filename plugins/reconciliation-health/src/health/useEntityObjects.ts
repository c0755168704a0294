import {
  getCompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { EntityObjects } from 'backstage-plugin-reconciliation-health-common';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

export function useEntityObjects(): LiveResult<EntityObjects> {
  const ref = getCompoundEntityRef(useEntity().entity);
  return useLiveQuery(`objects:${stringifyEntityRef(ref)}`, api =>
    api.getEntityObjects(ref),
  );
}
