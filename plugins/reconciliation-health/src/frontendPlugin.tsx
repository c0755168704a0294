import { createFrontendPlugin } from '@backstage/frontend-plugin-api';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';

export const frontendPlugin = createFrontendPlugin({ pluginId: PLUGIN_ID });
