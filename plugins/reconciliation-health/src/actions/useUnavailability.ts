import {
  getCompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type { ActionAvailability } from 'backstage-plugin-reconciliation-health-common';
import { useLiveQuery } from '../api/useLiveQuery';
import type { ActionRequest } from './ActionRequest';

export type Unavailability = NonNullable<
  ActionAvailability['items'][number]['unavailable']
>;

/** Says why an action is not available. Where that is not known the action is offered, and planning decides. */
export function useUnavailability(): (
  request: ActionRequest,
) => Unavailability | undefined {
  const ref = getCompoundEntityRef(useEntity().entity);
  const { answer } = useLiveQuery(`actions:${stringifyEntityRef(ref)}`, api =>
    api.getActionAvailability(ref),
  );
  return ({ cluster, action }) =>
    answer?.items.find(
      item => item.cluster === cluster && item.action === action,
    )?.unavailable;
}
