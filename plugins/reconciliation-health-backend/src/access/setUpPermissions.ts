import type {
  LoggerService,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import { reconciliationHealthPermissions } from 'backstage-plugin-reconciliation-health-common';
import type { Settings } from '../config/Settings';
import { OwnResourceTypes } from './OwnResourceTypes';

/** Registers the permissions, and gives the service that all of the plugin must ask. */
export function setUpPermissions(
  services: ConstructorParameters<typeof OwnResourceTypes>[0] & {
    config: Config;
    logger: LoggerService;
    settings: Pick<Settings, 'actions' | 'ownResourceTypes'>;
  },
): PermissionsService {
  const { config, logger, settings } = services;
  if (settings.ownResourceTypes) return new OwnResourceTypes(services);

  if (
    settings.ownResourceTypes === undefined &&
    settings.actions.clusters.size > 0 &&
    config.getOptionalBoolean('permission.enabled') &&
    config.has('permission.rbac')
  )
    logger.warn(
      "The RBAC plugin's rules for 'catalog-entity' also grant this plugin's permissions: 'delete' grants decommission and uninstall, 'update' grants restart and rollback, and 'read' grants logs. Set reconciliationHealth.permissions.ownResourceTypes to true to grant each on its own, or to false to keep this without the warning.",
    );
  services.permissionsRegistry.addPermissions(reconciliationHealthPermissions);
  return services.permissions;
}
