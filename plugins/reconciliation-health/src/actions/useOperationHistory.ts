import { useApi } from '@backstage/core-plugin-api';
import type { OperationList } from 'backstage-plugin-reconciliation-health-common';
import { useState } from 'react';
import { describeError } from '../api/describeError';
import { reconciliationHealthApiRef } from '../api/reconciliationHealthApiRef';
import { useActions } from './ActionsContext';
import { listOperations } from './listOperations';
import { useOperations } from './useOperations';

/** The newest operations, kept current, and after them the older ones that were asked for. */
export function useOperationHistory() {
  const api = useApi(reconciliationHealthApiRef);
  const { entity } = useActions();
  const { answer, failure } = useOperations();
  const [loaded, setLoaded] = useState<OperationList>();
  const [olderFailure, setOlderFailure] = useState<string>();

  const newest = new Set(answer?.items.map(({ id }) => id));
  const older = loaded?.items.filter(({ id }) => !newest.has(id)) ?? [];
  const items = answer ? [...answer.items, ...older] : [];
  const cursor = (loaded ?? answer)?.nextCursor;

  async function loadOlder() {
    try {
      const page = await listOperations(api, entity, cursor);
      // With the newest too, or one that drops off the first page would be in neither list.
      setLoaded({ ...page, items: [...items, ...page.items] });
      setOlderFailure(undefined);
    } catch (error) {
      setOlderFailure(describeError(error));
    }
  }

  return {
    items,
    failure: failure && !failure.forbidden ? failure.message : olderFailure,
    loadOlder: answer && cursor ? loadOlder : undefined,
  };
}
