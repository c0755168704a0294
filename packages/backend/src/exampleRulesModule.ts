import { createBackendModule } from '@backstage/backend-plugin-api';
import { rulesExtensionPoint } from 'backstage-plugin-reconciliation-health-node/rules';
import { singleReplicaRule } from './singleReplicaRule';

export const exampleRulesModule = createBackendModule({
  pluginId: 'reconciliation-health',
  moduleId: 'example-rules',
  register(env) {
    env.registerInit({
      deps: { rules: rulesExtensionPoint },
      async init({ rules }) {
        rules.addRule(singleReplicaRule);
      },
    });
  },
});
