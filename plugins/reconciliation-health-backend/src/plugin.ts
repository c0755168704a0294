import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { signalsServiceRef } from '@backstage/plugin-signals-node';
import {
  PLUGIN_ID,
  reconciliationHealthPermissions,
} from 'backstage-plugin-reconciliation-health-common';
import { rulesExtensionPoint } from 'backstage-plugin-reconciliation-health-node/rules';
import { ActionClusters } from './actions/ActionClusters';
import { setUpActions } from './actions/setUpActions';
import { ClusterDiscovery } from './clusters/ClusterDiscovery';
import { KubernetesPlugin } from './clusters/KubernetesPlugin';
import { readSettings } from './config/readSettings';
import { openDatabase } from './database/openDatabase';
import { scheduleCatalogSync } from './entities/scheduleCatalogSync';
import { createRouter } from './health/createRouter';
import { HealthReader } from './health/HealthReader';
import { addHistoryRoutes } from './history/addHistoryRoutes';
import { LogAccess } from './logs/LogAccess';
import { setUpOverview } from './overview/setUpOverview';
import { RuleRegistry } from './rules/RuleRegistry';
import { ChangeSignal } from './scan/ChangeSignal';
import { ScanSupervisor } from './scan/ScanSupervisor';

/**
 * The Reconciliation Health backend plugin.
 * @public
 */
export const reconciliationHealthPlugin = createBackendPlugin({
  pluginId: PLUGIN_ID,
  register(env) {
    const ruleRegistry = new RuleRegistry();
    env.registerExtensionPoint(rulesExtensionPoint, ruleRegistry);

    env.registerInit({
      deps: {
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        rootLifecycle: coreServices.rootLifecycle,
        scheduler: coreServices.scheduler,
        signals: signalsServiceRef,
        userInfo: coreServices.userInfo,
      },
      async init(services) {
        const settings = readSettings(services.config);
        const db = await openDatabase(services.database);
        const context = {
          ...services,
          settings,
          db,
          ruleRegistry,
          actionClusters: new ActionClusters(settings.actions.clusters),
          kubernetes: new KubernetesPlugin(services),
          changes: new ChangeSignal(services),
        };

        const supervisor = new ScanSupervisor(context);
        const onChange = () => supervisor.wake();
        const clusters = new ClusterDiscovery({ ...context, onChange });
        const health = new HealthReader({
          ...context,
          logAccess: new LogAccess(context),
          onNewEntity: onChange,
        });

        services.permissionsRegistry.addPermissions(
          reconciliationHealthPermissions,
        );
        const router = await createRouter({ ...services, health });
        const operations = setUpActions(router, { ...context, health });
        setUpOverview(router, { ...context, health });
        addHistoryRoutes(router, { ...context, health });
        services.httpRouter.use(router);

        await clusters.start();
        supervisor.wake();
        operations.wake();
        services.rootLifecycle.addStartupHook(() =>
          clusters.onBackendStarted(),
        );
        // By then a catalog in the same backend answers.
        services.rootLifecycle.addStartupHook(() =>
          scheduleCatalogSync(context),
        );

        services.lifecycle.addShutdownHook(async () => {
          await Promise.all([
            clusters.stop(),
            supervisor.stop(),
            operations.stop(),
          ]);
          context.changes.stop();
        });
      },
    });
  },
});
