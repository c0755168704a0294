import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import {
  type AuthorizePermissionRequest,
  AuthorizeResult,
} from '@backstage/plugin-permission-common';

/** Given a resource, the permission backend resolves a conditional decision itself. */
export async function isAllowed(
  { permissions }: { permissions: PermissionsService },
  credentials: BackstageCredentials,
  request: AuthorizePermissionRequest,
): Promise<boolean> {
  const [{ result }] = await permissions.authorize([request], { credentials });
  return result === AuthorizeResult.ALLOW;
}
