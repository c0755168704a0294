import {
  coreServices,
  createBackendModule,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { scaffolderActionsExtensionPoint } from '@backstage/plugin-scaffolder-node';
import { ReconciliationHealthClient } from 'backstage-plugin-reconciliation-health-common';
import { AllowedTemplates } from './access/AllowedTemplates';
import { createDecommissionAction } from './actions/createDecommissionAction';
import { createExecuteAction } from './actions/createExecuteAction';
import { createFinalizeAction } from './actions/createFinalizeAction';
import { createPlanAction } from './actions/createPlanAction';
import { createPurgeDataAction } from './actions/createPurgeDataAction';
import { createWaitAction } from './actions/createWaitAction';

/** @public */
export const reconciliationHealthModule = createBackendModule({
  pluginId: 'scaffolder',
  moduleId: 'reconciliation-health',
  register(env) {
    env.registerInit({
      deps: {
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        discovery: coreServices.discovery,
        scaffolder: scaffolderActionsExtensionPoint,
      },
      async init({ auth, catalog, config, discovery, scaffolder }) {
        const services = {
          auth,
          client: new ReconciliationHealthClient({ discoveryApi: discovery }),
          templates: AllowedTemplates.fromConfig(config, catalog),
          retainedDataPath: config.getOptionalString(
            'reconciliationHealth.notifications.retainedDataPath',
          ),
        };
        scaffolder.addActions(
          createPlanAction(services),
          createDecommissionAction(services),
          createFinalizeAction(services),
          createPurgeDataAction(services),
          createExecuteAction(services),
          createWaitAction(services),
        );
      },
    });
  },
});
