import { useApi } from '@backstage/core-plugin-api';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import { describeError } from '../../api/describeError';
import { reconciliationHealthApiRef } from '../../api/reconciliationHealthApiRef';
import { Working } from '../actions/Working';
import { Ago } from '../common/Ago';
import { Notice } from '../common/Notice';
import { Panel } from '../common/Panel';
import { SmallButton } from '../common/SmallButton';
import { useTextStyles } from '../common/useTextStyles';
import { CheckList, CheckRow } from './CheckRow';
import { GrantList } from './GrantList';

/** Each cluster has a request of its own, so a slow one holds up no other. It costs the cluster requests, so it is not polled. */
export function ClusterPanel({ name }: { name: string }) {
  const api = useApi(reconciliationHealthApiRef);
  const text = useTextStyles();
  const { loading, error, value, retry } = useAsyncRetry(
    async () => ({
      setup: await api.checkCluster(name),
      at: new Date().toISOString(),
    }),
    [api, name],
  );
  const { setup, at } = (!loading && value) || {};
  return (
    <Panel
      title={`Cluster ${name}`}
      aside={
        <SmallButton aria-disabled={loading} onClick={() => loading || retry()}>
          Check again
        </SmallButton>
      }
    >
      {loading && <Working>Asking the cluster.</Working>}
      {error && !loading && (
        <div role="alert">
          <Notice look="warning" title="The request to the backend failed">
            {describeError(error)}
          </Notice>
        </div>
      )}
      {setup && at && (
        <div className={text.stack}>
          <CheckList>
            <CheckRow title="Connection" check={setup.connection} />
            <CheckRow title="Reading" check={setup.reading} />
            <CheckRow title="Actions" check={setup.actions}>
              <GrantList grants={setup.actions.grants} />
            </CheckRow>
            <CheckRow title="Entities" check={setup.entities} />
          </CheckList>
          <p className={text.muted}>
            Checked <Ago time={at} />
          </p>
        </div>
      )}
    </Panel>
  );
}
