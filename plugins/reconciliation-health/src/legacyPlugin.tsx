import {
  createComponentExtension,
  createPlugin,
  createRoutableExtension,
  useRouteRef,
} from '@backstage/core-plugin-api';
import {
  entityRouteParams,
  entityRouteRef,
  useEntity,
} from '@backstage/plugin-catalog-react';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { apiFactory } from './api/apiFactory';
import { legacyPlanField } from './decommissionPlanField';
import {
  HEALTH_TAB_PATH,
  overviewRouteRef,
  retainedDataRouteRef,
} from './routing/routes';

/** @public */
export const reconciliationHealthPlugin = createPlugin({
  id: PLUGIN_ID,
  apis: [apiFactory],
  routes: { overview: overviewRouteRef, retainedData: retainedDataRouteRef },
});

/**
 * The card for an entity's overview. `tabPath` is where the tab is mounted, `/health` by default.
 * @public
 */
export const EntityReconciliationHealthCard =
  reconciliationHealthPlugin.provide(
    createComponentExtension({
      name: 'EntityReconciliationHealthCard',
      component: {
        async lazy() {
          const { HealthCard } = await import('./components/HealthCard');
          return function LinkedCard(props: { tabPath?: string }) {
            const { tabPath = HEALTH_TAB_PATH } = props;
            const params = entityRouteParams(useEntity().entity);
            const entityPage = useRouteRef(entityRouteRef)(params);
            return <HealthCard tabLink={`${entityPage}${tabPath}`} />;
          };
        },
      },
    }),
  );

/**
 * The content of an entity's Health tab.
 * @public
 */
export const EntityReconciliationHealthContent =
  reconciliationHealthPlugin.provide(
    createComponentExtension({
      name: 'EntityReconciliationHealthContent',
      component: {
        lazy: () => import('./components/HealthTab').then(m => m.HealthTab),
      },
    }),
  );

/**
 * The card for a Group's or a System's page.
 * @public
 */
export const EntityReconciliationHealthRollUpCard =
  reconciliationHealthPlugin.provide(
    createComponentExtension({
      name: 'EntityReconciliationHealthRollUpCard',
      component: {
        lazy: () =>
          import('./components/overview/RollUpCard').then(m => m.RollUpCard),
      },
    }),
  );

/**
 * The overview of the whole catalog.
 * @public
 */
export const ReconciliationHealthPage = reconciliationHealthPlugin.provide(
  createRoutableExtension({
    name: 'ReconciliationHealthPage',
    mountPoint: overviewRouteRef,
    component: () =>
      import('./components/LegacyOverviewPage').then(m => m.LegacyOverviewPage),
  }),
);

/**
 * The page of the user's retained data and operations. It needs no entity.
 * @public
 */
export const RetainedDataPage = reconciliationHealthPlugin.provide(
  createRoutableExtension({
    name: 'RetainedDataPage',
    mountPoint: retainedDataRouteRef,
    component: () =>
      import('./components/retained/LegacyRetainedDataPage').then(
        m => m.LegacyRetainedDataPage,
      ),
  }),
);

/**
 * The template field `DecommissionPlan`. Put it inside `ScaffolderFieldExtensions`.
 *
 * @public
 */
export const DecommissionPlanFieldExtension =
  reconciliationHealthPlugin.provide(legacyPlanField);
