import {
  createApiFactory,
  discoveryApiRef,
  fetchApiRef,
} from '@backstage/core-plugin-api';
import { ReconciliationHealthClient } from 'backstage-plugin-reconciliation-health-common';
import { reconciliationHealthApiRef } from './reconciliationHealthApiRef';

export const apiFactory = createApiFactory({
  api: reconciliationHealthApiRef,
  deps: { discoveryApi: discoveryApiRef, fetchApi: fetchApiRef },
  factory: apis => new ReconciliationHealthClient(apis),
});
