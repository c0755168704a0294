import type { Entity } from '@backstage/catalog-model';
import {
  EntityProvider,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { renderInTestApp, TestApiProvider } from '@backstage/test-utils';
import { act } from '@testing-library/react';
import { type ReactNode, useState } from 'react';
import {
  type ReconciliationHealthApi,
  reconciliationHealthApiRef,
} from '../api/reconciliationHealthApiRef';
import { retainedDataRouteRef } from '../routing/routes';

export const component = (name: string): Entity => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind: 'Component',
  metadata: { name, annotations: { 'backstage.io/kubernetes-id': name } },
});

/** Renders in a legacy app without signals, on the page of the component `shop`. */
export async function renderForEntity(
  children: ReactNode,
  getEntityHealth: ReconciliationHealthApi['getEntityHealth'],
  otherMethods?: Partial<ReconciliationHealthApi>,
  address = '/',
) {
  const api = {
    getEntityHealth,
    getActionAvailability: async () => ({ items: [] }),
    getFindingHistory: async () => ({ items: [], maySilence: true }),
    getEntityObjects: async () => ({ clusters: [] }),
    listChanges: async () => ({ items: [] }),
    listOperations: async () => ({ items: [] }),
    listOwnOperations: async () => ({ items: [] }),
    listRetainedData: async () => ({ items: [] }),
    ...otherMethods,
  };
  let setEntity: (entity: Entity) => void;
  function Page() {
    const [entity, set] = useState(component('shop'));
    setEntity = set;
    return <EntityProvider entity={entity}>{children}</EntityProvider>;
  }
  await renderInTestApp(
    <TestApiProvider apis={[[reconciliationHealthApiRef, api]]}>
      <Page />
    </TestApiProvider>,
    {
      routeEntries: [address],
      mountedRoutes: {
        '/catalog/:namespace/:kind/:name': entityRouteRef,
        '/retained-data': retainedDataRouteRef,
      },
    },
  );
  return {
    moveTo: (name: string) => act(async () => setEntity(component(name))),
  };
}
