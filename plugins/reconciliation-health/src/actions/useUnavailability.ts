import {
  type ActionAvailability,
  isDataAction,
} from 'backstage-plugin-reconciliation-health-common';
import type { ActionRequest } from './ActionRequest';
import { useAvailability } from './useAvailability';

export type Unavailability = NonNullable<
  ActionAvailability['items'][number]['unavailable']
>;

/** Says why an action is not available. Where that is not known the action is offered, and planning decides. */
export function useUnavailability(): (
  request: ActionRequest,
) => Unavailability | undefined {
  const answer = useAvailability();
  return ({ cluster, action, data }) =>
    isDataAction(action)
      ? data?.unavailable?.[action]
      : answer?.items.find(
          item => item.cluster === cluster && item.action === action,
        )?.unavailable;
}
