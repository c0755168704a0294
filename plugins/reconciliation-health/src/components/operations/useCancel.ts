import { useApi } from '@backstage/core-plugin-api';
import { Operation } from 'backstage-plugin-reconciliation-health-common';
import useAsyncFn from 'react-use/esm/useAsyncFn';
import { idOfJob } from '../../actions/useJob';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';

/** Cancels those operations of a job that still run. */
export function useCancel(
  operations: readonly Operation[],
  onCancelled: () => void,
) {
  const api = useApi(reconciliationHealthApiRef);
  const running = operations.filter(({ state }) => state === 'running');
  const ids = idOfJob(running);
  const [{ loading, value: isAccepted, error }, cancel] =
    useAsyncFn(async () => {
      await Promise.all(ids.split(',').map(id => api.cancelOperation(id)));
      onCancelled();
      return true;
    }, [api, ids, onCancelled]);
  return {
    cancel,
    error: loading ? undefined : error,
    isCancelling: Boolean(
      loading || isAccepted || running.every(({ cancelledBy }) => cancelledBy),
    ),
  };
}

/** Whether cancelling would put everything back as it was. */
export function isRestorable(operations: readonly Operation[]): boolean {
  return operations.some(({ trial }) => trial);
}
