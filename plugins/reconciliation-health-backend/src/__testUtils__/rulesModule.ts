import { createBackendModule } from '@backstage/backend-plugin-api';
import { rulesExtensionPoint } from 'backstage-plugin-reconciliation-health-node/rules';

export function rulesModule(...added) {
  return createBackendModule({
    pluginId: 'reconciliation-health',
    moduleId: 'test-rules',
    register: env =>
      env.registerInit({
        deps: { rules: rulesExtensionPoint },
        init: async ({ rules }) => added.forEach(rule => rules.addRule(rule)),
      }),
  });
}
