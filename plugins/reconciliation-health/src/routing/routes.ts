import { createRouteRef as createLegacyRouteRef } from '@backstage/core-plugin-api';
import { createRouteRef } from '@backstage/frontend-plugin-api';

export const HEALTH_TAB_PATH = '/health';

export const healthTabRouteRef = createRouteRef();

// The pages have legacy references, because both frontend systems can resolve those.
export const overviewRouteRef = createLegacyRouteRef({
  id: 'reconciliation-health.overview',
});

export const retainedDataRouteRef = createLegacyRouteRef({
  id: 'reconciliation-health.retained-data',
});
