import { readFile } from 'node:fs/promises';
import { createValidatedOpenApiRouterFromGeneratedEndpointMap } from '@backstage/backend-openapi-utils';
import {
  type HttpAuthService,
  type PermissionsService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Router } from 'express';
import { parse } from 'yaml';
import { getReadableEntity } from './getReadableEntity';
import type { HealthReader } from './HealthReader';

export const openApiPath = resolvePackagePath(
  'backstage-plugin-reconciliation-health-backend',
  'openapi.yaml',
);

export async function createRouter(services: {
  catalog: CatalogService;
  health: HealthReader;
  httpAuth: HttpAuthService;
  permissions: PermissionsService;
}): Promise<Router> {
  const spec = parse(await readFile(openApiPath, 'utf8'));
  const router = createValidatedOpenApiRouterFromGeneratedEndpointMap(
    spec,
  ) as Router;

  router.get('/entities/:kind/:namespace/:name/health', async (req, res) => {
    const credentials = await services.httpAuth.credentials(req, {
      allow: ['user', 'service'],
    });
    const entityRef = stringifyEntityRef(req.params);
    const entity = await getReadableEntity(services, entityRef, credentials);
    res.json(await services.health.read(entity));
  });

  return router;
}
