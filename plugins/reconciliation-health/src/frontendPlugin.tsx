import type { Entity } from '@backstage/catalog-model';
import {
  ApiBlueprint,
  createFrontendPlugin,
  PageBlueprint,
  useRouteRef,
} from '@backstage/frontend-plugin-api';
import {
  EntityCardBlueprint,
  EntityContentBlueprint,
} from '@backstage/plugin-catalog-react/alpha';
import HealingIcon from '@material-ui/icons/Healing';
import StorageIcon from '@material-ui/icons/Storage';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { apiFactory } from './api/apiFactory';
import { planField } from './decommissionPlanField';
import { isReconciliationHealthAvailable } from './isReconciliationHealthAvailable';
import {
  HEALTH_TAB_PATH,
  healthTabRouteRef,
  overviewRouteRef,
  retainedDataRouteRef,
} from './routing/routes';

// A component without annotations is told how to add them.
const filter = (entity: Entity) =>
  entity.kind.toLocaleLowerCase('en-US') === 'component' ||
  isReconciliationHealthAvailable(entity);

const api = ApiBlueprint.make({
  params: defineParams => defineParams(apiFactory),
});

const card = EntityCardBlueprint.make({
  params: {
    type: 'content',
    filter,
    async loader() {
      const { HealthCard } = await import('./components/HealthCard');
      const LinkedCard = () => (
        <HealthCard tabLink={useRouteRef(healthTabRouteRef)?.()} />
      );
      return <LinkedCard />;
    },
  },
});

const tab = EntityContentBlueprint.make({
  params: {
    path: HEALTH_TAB_PATH,
    title: 'Health',
    routeRef: healthTabRouteRef,
    filter,
    loader: () => import('./components/HealthTab').then(m => <m.HealthTab />),
  },
});

const rollUpCard = EntityCardBlueprint.make({
  name: 'roll-up',
  params: {
    type: 'content',
    filter: { kind: { $in: ['group', 'system'] } },
    loader: () =>
      import('./components/overview/RollUpCard').then(m => <m.RollUpCard />),
  },
});

const overviewPage = PageBlueprint.make({
  params: {
    path: '/reconciliation-health',
    title: 'Reconciliation',
    icon: <HealingIcon fontSize="inherit" />,
    routeRef: overviewRouteRef,
    loader: () =>
      import('./components/OverviewContent').then(m => <m.OverviewContent />),
  },
});

const retainedDataPage = PageBlueprint.make({
  name: 'retained-data',
  params: {
    path: '/retained-data',
    title: 'Retained data',
    icon: <StorageIcon fontSize="inherit" />,
    routeRef: retainedDataRouteRef,
    loader: () =>
      import('./components/retained/RetainedDataContent').then(m => (
        <m.RetainedDataContent />
      )),
  },
});

/** @public */
export const frontendPlugin = createFrontendPlugin({
  pluginId: PLUGIN_ID,
  title: 'Reconciliation Health',
  routes: {
    entityContent: healthTabRouteRef,
    overview: overviewRouteRef,
    retainedData: retainedDataRouteRef,
  },
  extensions: [
    api,
    card,
    tab,
    rollUpCard,
    overviewPage,
    retainedDataPage,
    planField,
  ],
});
