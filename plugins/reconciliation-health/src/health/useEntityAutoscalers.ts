import {
  getCompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { EntityAutoscalers } from 'backstage-plugin-reconciliation-health-common';
import { type LiveResult, useLiveQuery } from '../api/useLiveQuery';

export function useEntityAutoscalers(): LiveResult<EntityAutoscalers> {
  const ref = getCompoundEntityRef(useEntity().entity);
  return useLiveQuery(`autoscalers:${stringifyEntityRef(ref)}`, api =>
    api.getEntityAutoscalers(ref),
  );
}
