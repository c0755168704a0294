import { readFile } from 'node:fs/promises';
import { createValidatedOpenApiRouterFromGeneratedEndpointMap } from '@backstage/backend-openapi-utils';
import {
  type HttpAuthService,
  type PermissionsService,
  resolvePackagePath,
} from '@backstage/backend-plugin-api';
import {
  type CompoundEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Request, Router } from 'express';
import { load } from 'js-yaml';
import { getReadableEntity } from '../access/getReadableEntity';
import type { HealthReader } from '../health/HealthReader';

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
  const spec = load(await readFile(openApiPath, 'utf8')) as { paths: {} };
  const router = createValidatedOpenApiRouterFromGeneratedEndpointMap(
    spec,
  ) as Router;

  async function authorize(req: Request, ref: CompoundEntityRef) {
    const credentials = await services.httpAuth.credentials(req, {
      allow: ['user', 'service'],
    });
    const entity = await getReadableEntity(
      services,
      stringifyEntityRef(ref),
      credentials,
    );
    return { entity, credentials };
  }

  router.get('/entities/:kind/:namespace/:name/health', async (req, res) => {
    const { entity, credentials } = await authorize(req, req.params);
    res.json(await services.health.read(entity, credentials));
  });

  router.get(
    '/entities/:kind/:namespace/:name/autoscalers',
    async (req, res) => {
      const { entity } = await authorize(req, req.params);
      res.json(await services.health.readAutoscalers(entity));
    },
  );

  return router;
}
