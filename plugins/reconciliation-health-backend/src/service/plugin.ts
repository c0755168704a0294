import {
  coreServices,
  createBackendPlugin,
} from '@backstage/backend-plugin-api';
import { catalogServiceRef } from '@backstage/plugin-catalog-node';
import { eventsServiceRef } from '@backstage/plugin-events-node';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { planChecksExtensionPoint } from 'backstage-plugin-reconciliation-health-node/checks';
import { rulesExtensionPoint } from 'backstage-plugin-reconciliation-health-node/rules';
import { ViewFilter } from '../access/ViewFilter';
import { setUpPermissions } from '../access/setUpPermissions';
import { ActionClusters } from '../clusters/ActionClusters';
import { AddressDiscovery } from '../clusters/AddressDiscovery';
import { ChangeSignal } from '../clusters/ChangeSignal';
import { ClusterDiscovery } from '../clusters/ClusterDiscovery';
import { KubernetesPlugin } from '../clusters/KubernetesPlugin';
import { ReadOnlyClusters } from '../clusters/ReadOnlyClusters';
import { readSettings } from '../config/readSettings';
import { openDatabase } from '../database/openDatabase';
import { scheduleCatalogSync } from '../entities/scheduleCatalogSync';
import { addHealthRoutes } from '../health/addHealthRoutes';
import { HealthReader } from '../health/HealthReader';
import { addHistoryRoutes } from '../history/addHistoryRoutes';
import { schedulePruning } from '../history/schedulePruning';
import { addIncidentRoutes } from '../incidents/addIncidentRoutes';
import { Meters } from '../metrics/Meters';
import { Notifier } from '../notifications/Notifier';
import { scheduleExpiry } from '../operations/approval/scheduleExpiry';
import { PlanChecks } from '../operations/planning/PlanChecks';
import { setUpActions } from '../operations/setUpActions';
import { addOverviewRoutes } from '../overview/addOverviewRoutes';
import { createReaders } from '../overview/createReaders';
import { addRuntimeRoutes } from '../runtime/addRuntimeRoutes';
import { RuleRegistry } from '../scan/RuleRegistry';
import { ScanSupervisor } from '../scan/ScanSupervisor';
import { addSetupRoutes } from '../setup/addSetupRoutes';
import { addSilenceRoutes } from '../silences/addSilenceRoutes';
import { createRouter } from './createRouter';
import { registerHealthAction } from './mcp/registerHealthAction';
import { registerPreviewAction } from './mcp/registerPreviewAction';
import { registerSearchAction } from './mcp/registerSearchAction';
import { offeredByHost, optionalServices } from './optionalServices';

/**
 * The Reconciliation Health backend plugin.
 * @public
 */
export const reconciliationHealthPlugin = createBackendPlugin({
  pluginId: PLUGIN_ID,
  register(env) {
    const ruleRegistry = new RuleRegistry();
    env.registerExtensionPoint(rulesExtensionPoint, ruleRegistry);
    const planChecks = new PlanChecks();
    env.registerExtensionPoint(planChecksExtensionPoint, planChecks);
    const optional = optionalServices(offeredByHost());

    env.registerInit({
      deps: {
        ...optional.deps,
        auditor: coreServices.auditor,
        auth: coreServices.auth,
        catalog: catalogServiceRef,
        config: coreServices.rootConfig,
        database: coreServices.database,
        discovery: coreServices.discovery,
        events: eventsServiceRef,
        httpAuth: coreServices.httpAuth,
        httpRouter: coreServices.httpRouter,
        lifecycle: coreServices.lifecycle,
        logger: coreServices.logger,
        permissions: coreServices.permissions,
        permissionsRegistry: coreServices.permissionsRegistry,
        rootLifecycle: coreServices.rootLifecycle,
        scheduler: coreServices.scheduler,
        userInfo: coreServices.userInfo,
      },
      async init(services) {
        const settings = readSettings(services.config);
        optional.sayWhatIsOff(services.logger);
        const db = await openDatabase(services.database);
        const permissions = setUpPermissions({ ...services, settings });
        const context = {
          ...services,
          settings,
          db,
          permissions,
          ruleRegistry,
          filter: new ViewFilter({ ...services, settings, permissions }),
          actionClusters: new ActionClusters(settings.actions.clusters),
          kubernetes: new KubernetesPlugin({ ...services, settings }),
          changes: new ChangeSignal(services),
          meters: new Meters({ ...services, db }),
        };

        const supervisor = new ScanSupervisor(context);
        const onChange = () => supervisor.wake();
        const clusters = new ClusterDiscovery({
          ...context,
          addresses: new AddressDiscovery(context),
          onChange,
        });
        const health = new HealthReader({
          ...context,
          onNewEntity: onChange,
        });

        const serving = {
          ...context,
          health,
          readOnlyClusters: new ReadOnlyClusters(context),
        };
        const { router, routes } = await createRouter();
        const {
          approvals,
          planner,
          runner: operations,
        } = setUpActions(routes, { ...serving, planChecks });
        const { index, ...readers } = createReaders(context);
        context.changes.listen(() => void index.warm());
        // Other replicas' scans and the catalog change it too.
        await services.scheduler.scheduleTask({
          id: 'warm-overview',
          scope: 'local',
          frequency: { seconds: 15 },
          timeout: { minutes: 5 },
          fn: () => index.warm(),
        });
        addOverviewRoutes(routes, { ...serving, ...readers });
        addSetupRoutes(routes, { ...serving, index });
        addHealthRoutes(routes, serving);
        addHistoryRoutes(routes, serving);
        addRuntimeRoutes(routes, serving);
        addSilenceRoutes(routes, { ...serving, ...readers });
        addIncidentRoutes(routes, { ...serving, ...readers });
        services.httpRouter.use(router);

        const { actionsRegistry } = services;
        registerHealthAction(actionsRegistry, serving);
        registerSearchAction(actionsRegistry, readers.causes);
        registerPreviewAction(actionsRegistry, { ...serving, planner });

        const notifier = new Notifier(context);
        await schedulePruning(context);
        await scheduleExpiry(context, approvals);
        await clusters.start();
        supervisor.wake();
        operations.wake();
        services.rootLifecycle.addStartupHook(() =>
          clusters.onBackendStarted(),
        );
        // Not awaited, and not earlier: the notifications plugin may be in this backend.
        services.rootLifecycle.addStartupHook(() => void notifier.run());
        // By then a catalog in the same backend answers.
        services.rootLifecycle.addStartupHook(() =>
          scheduleCatalogSync({
            ...context,
            onChange() {
              supervisor.wake();
              context.changes.publish();
            },
          }),
        );

        services.lifecycle.addShutdownHook(async () => {
          await Promise.all([
            clusters.stop(),
            supervisor.stop(),
            operations.stop(),
            notifier.stop(),
          ]);
          context.changes.stop();
          await index.stop();
        });
      },
    });
  },
});
