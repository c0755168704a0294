import { createRouteRef as createLegacyRouteRef } from '@backstage/core-plugin-api';
import { createRouteRef } from '@backstage/frontend-plugin-api';

export const HEALTH_TAB_PATH = '/health';

export const healthTabRouteRef = createRouteRef();

/** A legacy reference, because both frontend systems can resolve those. */
export const retainedDataRouteRef = createLegacyRouteRef({
  id: 'reconciliation-health.retained-data',
});
