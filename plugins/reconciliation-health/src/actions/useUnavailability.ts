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
  return ({ cluster, action, data, target }) => {
    if (isDataAction(action)) return data?.unavailable?.[action];
    const item = answer?.items.find(
      one => one.cluster === cluster && one.action === action,
    );
    return (
      item?.unavailable ??
      new Map(Object.entries(item?.unavailableIn ?? {})).get(
        target?.namespace ?? '',
      )
    );
  };
}
