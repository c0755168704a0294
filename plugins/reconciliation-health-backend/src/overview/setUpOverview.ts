import type { CauseQuery } from 'backstage-plugin-reconciliation-health-common';
import type { Request, Router } from 'express';
import type { PluginContext } from '../health/PluginContext';
import type { CauseReader } from './CauseReader';
import { createReaders } from './createReaders';
import { toCsv } from './toCsv';

/** Adds the routes that look across the catalog, and gives their reader of causes. */
export function setUpOverview(
  router: Router,
  context: PluginContext,
): CauseReader {
  const { overview, causes } = createReaders(context);
  const callerOf = (req: Request) =>
    context.httpAuth.credentials(req, { allow: ['user', 'service'] });

  router.get('/overview', async (req, res) => {
    res.json(await overview.page(queryOf(req), await callerOf(req)));
  });

  router.get('/overview/facets', async (req, res) => {
    res.json(await overview.facets(await callerOf(req)));
  });

  router.get('/overview/trend', async (req, res) => {
    res.json(await overview.trend(queryOf(req), await callerOf(req)));
  });

  router.get('/overview/export', async (req, res) => {
    const items = await overview.all(queryOf(req), await callerOf(req));
    res.attachment('reconciliation-health.csv').send(toCsv(items));
  });

  router.get('/causes', async (req, res) => {
    res.json(await causes.list(queryOf(req), await callerOf(req)));
  });

  router.get('/clusters', async (req, res) => {
    res.json(await overview.clusters(await callerOf(req)));
  });

  return causes;
}

/** The router has checked it against openapi.yaml, and has made its lists, numbers and booleans. */
function queryOf(req: Request): CauseQuery {
  return req.query;
}
