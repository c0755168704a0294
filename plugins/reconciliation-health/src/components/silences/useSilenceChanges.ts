import useMountedState from 'react-use/esm/useMountedState';
import { getCompoundEntityRef } from '@backstage/catalog-model';
import { useEntity } from '@backstage/plugin-catalog-react';
import type {
  EntityFinding,
  Silence,
} from 'backstage-plugin-reconciliation-health-common';
import { useActions } from '../../actions/ActionsContext';
import { useChange } from '../../api/useChange';
import { useEntityHealth } from '../../health/useEntityHealth';

/** Saves or ends a finding's silence, and closes the dialog once that has worked. */
export function useSilenceChanges({ id, cluster }: EntityFinding) {
  const entity = getCompoundEntityRef(useEntity().entity);
  const { refresh } = useEntityHealth();
  const { close } = useActions();
  const isMounted = useMountedState();
  const { send, ...state } = useChange(() => {
    refresh();
    // By now the user may have opened another dialog.
    if (isMounted()) close();
  });
  const finding = { cluster, findingId: id };
  return {
    save: (silence: Pick<Silence, 'reason' | 'until'>) =>
      send(api => api.silenceFinding(entity, { ...finding, ...silence })),
    end: () => send(api => api.endSilence(entity, finding)),
    ...state,
  };
}
