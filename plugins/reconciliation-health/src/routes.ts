import { createRouteRef } from '@backstage/frontend-plugin-api';

export const HEALTH_TAB_PATH = '/health';

export const healthTabRouteRef = createRouteRef();
