import { credentialsOf, type Routes } from '../access/Routes';
import type { PluginContext } from '../health/PluginContext';
import { SetupReader, type SetupServices } from './SetupReader';

/** The routes of the set-up page. They write to no cluster and no table. */
export function addSetupRoutes(
  routes: Routes,
  services: SetupServices & Pick<PluginContext, 'httpAuth'>,
): void {
  const { filter } = services;
  const reader = new SetupReader(services);

  routes.add('getSetup', async req => {
    const caller = await credentialsOf(services, req);
    return { json: await filter.setup(caller, () => reader.overview(caller)) };
  });

  routes.add('checkCluster', async req => {
    const caller = await credentialsOf(services, req);
    const name = String(req.query.name);
    return {
      json: await filter.setup(caller, () => reader.cluster(name, caller)),
    };
  });
}
