import { createBackendModule } from '@backstage/backend-plugin-api';
import { planChecksExtensionPoint } from 'backstage-plugin-reconciliation-health-node/checks';
import { ticketCheck } from './ticketCheck';

export const exampleChecksModule = createBackendModule({
  pluginId: 'reconciliation-health',
  moduleId: 'example-checks',
  register(env) {
    env.registerInit({
      deps: { checks: planChecksExtensionPoint },
      async init({ checks }) {
        // Ask your ticket system here.
        checks.addCheck(ticketCheck(async ticket => ticket === 'CHG-1'));
      },
    });
  },
});
