import { useApi } from '@backstage/core-plugin-api';
import { useState } from 'react';
import { describeError } from './describeError';
import {
  type ReconciliationHealthApi,
  reconciliationHealthApiRef,
} from './reconciliationHealthApiRef';

/** Sends one change at a time, and keeps why the last one failed. */
export function useChange(onDone: () => void) {
  const api = useApi(reconciliationHealthApiRef);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<string>();
  async function send(
    request: (api: ReconciliationHealthApi) => Promise<unknown>,
  ) {
    if (isBusy) return;
    setIsBusy(true);
    setFailure(undefined);
    try {
      await request(api);
      onDone();
    } catch (error) {
      setFailure(describeError(error));
    } finally {
      setIsBusy(false);
    }
  }
  return { send, isBusy, failure };
}
