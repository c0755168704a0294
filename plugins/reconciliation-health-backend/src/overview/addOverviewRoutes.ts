import type { HttpAuthService } from '@backstage/backend-plugin-api';
import type { CauseQuery } from 'backstage-plugin-reconciliation-health-common';
import type { Request } from 'express';
import { credentialsOf, type Routes } from '../access/Routes';
import { derive } from '../access/Visible';
import { Settings } from '../config/Settings';
import type { CauseReader } from './CauseReader';
import type { OverviewReader } from './OverviewReader';
import { overviewToCsv } from './overviewToCsv';

/** The routes that look across the catalog. */
export function addOverviewRoutes(
  routes: Routes,
  services: {
    causes: CauseReader;
    httpAuth: HttpAuthService;
    overview: OverviewReader;
    settings: Settings;
  },
): void {
  const { overview, causes } = services;
  const callerOf = (req: Request) => credentialsOf(services, req);

  routes.add('getOverview', async req => ({
    json: await overview.page(queryOf(req), await callerOf(req)),
  }));

  routes.add('getOverviewFacets', async req => ({
    json: await overview.facets(await callerOf(req)),
  }));

  routes.add('getOverviewTrend', async req => ({
    json: await overview.trend(queryOf(req), await callerOf(req)),
  }));

  routes.add('exportOverview', async req => ({
    name: 'reconciliation-health.csv',
    file: derive(await overview.all(queryOf(req), await callerOf(req)), items =>
      overviewToCsv(items, services.settings.environments.length > 0),
    ),
  }));

  routes.add('listCauses', async req => ({
    json: await causes.list(queryOf(req), await callerOf(req)),
  }));

  routes.add('listClusters', async req => ({
    json: await overview.clusters(await callerOf(req)),
  }));
}

/** The router has checked it against openapi.yaml, and has made its lists, numbers and booleans. */
function queryOf(req: Request): CauseQuery {
  return req.query;
}
