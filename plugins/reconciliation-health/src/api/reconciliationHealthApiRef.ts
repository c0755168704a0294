import { createApiRef } from '@backstage/core-plugin-api';
import type { ReconciliationHealthClient } from 'backstage-plugin-reconciliation-health-common';

/** @public */
export type ReconciliationHealthApi = Pick<
  ReconciliationHealthClient,
  keyof ReconciliationHealthClient
>;

/** @public */
export const reconciliationHealthApiRef = createApiRef<ReconciliationHealthApi>(
  { id: 'plugin.reconciliation-health.client' },
);
