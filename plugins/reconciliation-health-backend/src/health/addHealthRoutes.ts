import type { Request } from 'express';
import { credentialsOf, entityRefOf, type Routes } from '../access/Routes';
import { derive } from '../access/Visible';
import type { PluginContext } from './PluginContext';

export function addHealthRoutes(routes: Routes, context: PluginContext): void {
  const { filter, health } = context;

  async function authorize(request: Request) {
    const credentials = await credentialsOf(context, request);
    const entity = await filter.entity(credentials, entityRefOf(request));
    return { entity, credentials };
  }

  routes.add('getEntityHealth', async request => {
    const { entity, credentials } = await authorize(request);
    return {
      json: await health.read(
        entity,
        credentials,
        request.query.environment?.toString(),
      ),
    };
  });

  routes.add('getEntityAutoscalers', async request => {
    const { entity, credentials } = await authorize(request);
    return {
      json: await derive(entity, () =>
        health.readAutoscalers(entity, credentials),
      ),
    };
  });
}
