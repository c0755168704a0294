import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';

/** Given the resource, the permission backend resolves a conditional decision itself. */
export async function mayReadHealth(
  services: { permissions: PermissionsService },
  entityRef: string,
  credentials: BackstageCredentials,
): Promise<boolean> {
  const [decision] = await services.permissions.authorize(
    [{ permission: healthReadPermission, resourceRef: entityRef }],
    { credentials },
  );
  return decision.result === AuthorizeResult.ALLOW;
}
