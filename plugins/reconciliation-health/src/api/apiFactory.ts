import {
  createApiFactory,
  discoveryApiRef,
  fetchApiRef,
} from '@backstage/core-plugin-api';
import { ReconciliationHealthClient } from 'backstage-plugin-reconciliation-health-common';
import { NO_CONNECTION } from './describeError';
import { reconciliationHealthApiRef } from './reconciliationHealthApiRef';

export const apiFactory = createApiFactory({
  api: reconciliationHealthApiRef,
  deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
  factory: ({ discoveryApi, fetchApi }) =>
    new ReconciliationHealthClient({
      discoveryApi,
      fetchApi: {
        // Each browser has its own words for this, and none of them says what to do.
        fetch: (...request) =>
          fetchApi
            .fetch(...request)
            .catch(cause =>
              Promise.reject(new Error(NO_CONNECTION, { cause })),
            ),
      },
    }),
});
