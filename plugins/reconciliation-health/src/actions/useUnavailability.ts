import {
  type ActionAvailability,
  isDataAction,
} from 'backstage-plugin-reconciliation-health-common';
import { useLiveQuery } from '../api/useLiveQuery';
import type { ActionRequest } from './ActionRequest';
import { useActions } from './ActionsContext';

export type Unavailability = NonNullable<
  ActionAvailability['items'][number]['unavailable']
>;

/** Says why an action is not available. Where that is not known the action is offered, and planning decides. */
export function useUnavailability(): (
  request: ActionRequest,
) => Unavailability | undefined {
  const { entity, entityRef } = useActions();
  const { answer } = useLiveQuery(
    `actions:${entityRef}`,
    async api => entity && api.getActionAvailability(entity),
  );
  return ({ cluster, action, data }) =>
    isDataAction(action)
      ? data?.unavailable?.[action]
      : answer?.items.find(
          item => item.cluster === cluster && item.action === action,
        )?.unavailable;
}
