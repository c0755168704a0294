import { createBackend } from '@backstage/backend-defaults';
import { approverSignInModule } from './approverSignInModule';
import { exampleChecksModule } from './exampleChecksModule';
import { examplePolicyModule } from './examplePolicyModule';
import { exampleRulesModule } from './exampleRulesModule';

const backend = createBackend();

backend.add(import('@backstage/plugin-app-backend'));
backend.add(import('@backstage/plugin-auth-backend'));
backend.add(import('@backstage/plugin-auth-backend-module-guest-provider'));
backend.add(approverSignInModule);
backend.add(import('@backstage/plugin-catalog-backend'));
backend.add(
  import('@backstage/plugin-catalog-backend-module-scaffolder-entity-model'),
);
backend.add(import('@backstage/plugin-scaffolder-backend'));
backend.add(import('@backstage/plugin-events-backend'));
backend.add(import('@backstage/plugin-signals-backend'));
backend.add(import('@backstage/plugin-notifications-backend'));
backend.add(import('@backstage/plugin-mcp-actions-backend'));
backend.add(import('@backstage/plugin-kubernetes-backend'));
backend.add(import('@backstage/plugin-permission-backend'));
backend.add(examplePolicyModule);

backend.add(import('backstage-plugin-reconciliation-health-backend'));
backend.add(
  import('backstage-plugin-scaffolder-backend-module-reconciliation-health'),
);
backend.add(exampleRulesModule);
backend.add(exampleChecksModule);

backend.start().catch(error => {
  console.error(error);
  process.exit(1);
});
