import { getCompoundEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { useEntity } from '@backstage/plugin-catalog-react';
import type {
  EntityFinding,
  Silence,
} from 'backstage-plugin-reconciliation-health-common';
import { useState } from 'react';
import useMountedState from 'react-use/esm/useMountedState';
import { useActions } from '../../actions/ActionsContext';
import { describeError } from '../../api/describeError';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';
import { useEntityHealth } from '../../health/useEntityHealth';

/** Saves or ends a finding's silence, and closes the dialog once that has worked. */
export function useSilenceChanges({ id, cluster }: EntityFinding) {
  const api = useApi(reconciliationHealthApiRef);
  const entity = getCompoundEntityRef(useEntity().entity);
  const { refresh } = useEntityHealth();
  const { close } = useActions();
  const isMounted = useMountedState();
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function send(request: () => Promise<unknown>) {
    if (isBusy) return;
    setIsBusy(true);
    setFailure(undefined);
    try {
      await request();
      refresh();
      // By now the user may have opened another dialog.
      if (isMounted()) close();
    } catch (error) {
      setFailure(describeError(error));
      setIsBusy(false);
    }
  }

  const finding = { cluster, findingId: id };
  return {
    save: (silence: Pick<Silence, 'reason' | 'until'>) =>
      send(() => api.silenceFinding(entity, { ...finding, ...silence })),
    end: () => send(() => api.endSilence(entity, finding)),
    isBusy,
    failure,
  };
}
