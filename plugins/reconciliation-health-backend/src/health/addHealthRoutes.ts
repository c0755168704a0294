import { credentialsOf, entityRefOf, type Routes } from '../access/Routes';
import { derive } from '../access/Visible';
import type { PluginContext } from './PluginContext';

export function addHealthRoutes(routes: Routes, context: PluginContext): void {
  const { filter, health } = context;

  routes.add('getEntityHealth', async request => {
    const credentials = await credentialsOf(context, request);
    const entityRef = entityRefOf(request);
    const ahead = health.readAhead(entityRef);
    const entity = await filter.entityOfPage(credentials, entityRef);
    return {
      json: await health.read(
        entity,
        credentials,
        request.query.environment?.toString(),
        ahead,
      ),
    };
  });

  routes.add('getEntityAutoscalers', async request => {
    const credentials = await credentialsOf(context, request);
    const entity = await filter.entityOfPage(credentials, entityRefOf(request));
    return {
      json: await derive(entity, () =>
        health.readAutoscalers(entity, credentials),
      ),
    };
  });
}
