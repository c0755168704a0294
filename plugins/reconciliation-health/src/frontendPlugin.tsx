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
import StorageIcon from '@material-ui/icons/Storage';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { apiFactory } from './api/apiFactory';
import { isReconciliationHealthAvailable } from './isReconciliationHealthAvailable';
import {
  HEALTH_TAB_PATH,
  healthTabRouteRef,
  retainedDataRouteRef,
} from './routes';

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

const retainedDataPage = PageBlueprint.make({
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
    retainedData: retainedDataRouteRef,
  },
  extensions: [api, card, tab, retainedDataPage],
});
