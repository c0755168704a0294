import { randomBytes } from 'node:crypto';
import { createBackend } from '@backstage/backend-defaults';
import {
  coreServices,
  createServiceFactory,
} from '@backstage/backend-plugin-api';
import {
  type MetricsService,
  metricsServiceRef,
} from '@backstage/backend-plugin-api/alpha';
import { ConfigReader } from '@backstage/config';
import {
  type CatalogService,
  catalogServiceRef,
} from '@backstage/plugin-catalog-node';
import kubernetesPlugin from '@backstage/plugin-kubernetes-backend';
import reconciliationHealthPlugin from 'backstage-plugin-reconciliation-health-backend';
import { freePort } from 'reconciliation-health-lab';
import { kubernetesPluginConfig } from '../../clusters/kubernetesPluginConfig';
import { entityOf } from '../fleet/entityOf';
import { CLUSTER_NAME, componentAt, SHARED_NAMESPACE } from '../fleet/naming';
import { note } from '../probe';
import type { Job } from './Job';

const silent = () => ({
  add() {},
  record() {},
  addCallback() {},
  removeCallback() {},
});
const roundMeter: MetricsService = {
  createHistogram: name =>
    name.endsWith('scan.duration')
      ? { record: seconds => note({ roundMs: seconds * 1000 }) }
      : silent(),
  createCounter: silent,
  createUpDownCounter: silent,
  createGauge: silent,
  createObservableCounter: silent,
  createObservableUpDownCounter: silent,
  createObservableGauge: silent,
};

/** A backend with only what a scan needs. The fleet's entities are handed to it in place of a catalog. */
export async function startBareBackend(
  job: Job,
  database: object,
  role: 'no-cluster' | 'scanning' | 'proxy-only',
) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const token = randomBytes(24).toString('hex');
  const cluster = { name: CLUSTER_NAME, ...job.cluster };
  const via = role === 'no-cluster' ? undefined : job.via;
  const config: object = {
    app: { baseUrl: url },
    backend: {
      baseUrl: url,
      listen: { host: '127.0.0.1', port },
      database,
      auth: {
        externalAccess: [
          { type: 'static', options: { token, subject: 'bench' } },
        ],
      },
    },
    ...(via === 'direct' && { reconciliationHealth: { clusters: [cluster] } }),
    ...(via === 'proxy' && {
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        ...kubernetesPluginConfig(cluster),
      },
    }),
  };

  const backend = createBackend();
  backend.add(
    createServiceFactory({
      service: coreServices.rootConfig,
      deps: {},
      factory: () => new ConfigReader({ ...config }),
    }),
  );
  backend.add(
    createServiceFactory({
      service: catalogServiceRef,
      deps: {},
      factory: () => catalogOf(job),
    }),
  );
  backend.add(
    createServiceFactory({
      service: metricsServiceRef,
      deps: {},
      factory: () => roundMeter,
    }),
  );
  if (via === 'proxy') backend.add(kubernetesPlugin);
  if (role !== 'proxy-only') backend.add(reconciliationHealthPlugin);
  await backend.start();
  return { backend, url, token };
}

function catalogOf({ components, oneNamespace }: Job): CatalogService {
  const entityAt = (index: number) =>
    entityOf({
      ...componentAt(index),
      ...(oneNamespace && { namespace: SHARED_NAMESPACE }),
    });
  const listing: Pick<CatalogService, 'queryEntities'> = {
    async queryEntities(request = {}) {
      const start = 'cursor' in request ? Number(request.cursor) : 0;
      const end = Math.min(start + (request.limit ?? components), components);
      return {
        items: Array.from({ length: end - start }, (_, offset) =>
          entityAt(start + offset),
        ),
        totalItems: components,
        pageInfo: { nextCursor: end < components ? String(end) : undefined },
      };
    },
  };
  return listing as CatalogService;
}
